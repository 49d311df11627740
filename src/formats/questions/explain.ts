import * as z from 'zod';
import { listTexts } from '../library/shown';
import { answerText, type QuestionKind } from './kind';
import { bullets, hasLabel, splitAtLabel } from './parts';

interface Rubric {
  rubric: string[];
}

/** The reader answers in their own words, and then ticks the points that they made. */
export const explain: QuestionKind<Rubric, { text: string; ticked: number[] }, object, Rubric> = {
  read(blocks) {
    const start = blocks.findIndex((block) => hasLabel(block, 'Rubric'));
    const [below] = start < 0 ? [[]] : splitAtLabel(blocks.slice(start), 'Hint');
    const rubric = listTexts(below);
    if (!rubric.length) return 'An explain question needs "Rubric:" and a list of points.';
    return { part: { rubric }, used: below };
  },
  write: ({ rubric }, style) => [
    'Rubric:',
    rubric.map((point) => `- ${style.prose(point)}`).join('\n'),
  ],
  claims: (_, { fence }) => (fence ? [fence.holds()] : []),
  present: () => ({}),
  answer: z.object({
    text: answerText,
    ticked: z
      .array(z.int().min(0))
      .max(100)
      .describe('The rubric points that the user made, from 0'),
  }),
  judge({ rubric }, { ticked }) {
    const missed = rubric.filter((_, index) => !ticked.includes(index));
    const feedback = missed.length > 0 ? `Still to add:\n\n${bullets(missed)}` : '';
    return { correct: missed.length < rubric.length / 2, feedback };
  },
  reveal: ({ rubric }) => ({ rubric }),
  describeShown: () => '',
  describeRight: ({ rubric }) => (rubric.length > 1 ? bullets(rubric) : rubric.join('')),
  describeAnswer: ({ text }) => text,
};
