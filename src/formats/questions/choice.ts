import * as z from 'zod';
import { codeSpanOf, listItems } from '../library/shown';
import { answerText, type Prover, type QuestionKind } from './kind';
import { bullets, fillGap, gap } from './parts';
import { shuffle } from './shuffle';

interface Choice {
  options: { text: string; correct: boolean; explanation: string }[];
}

const textOf = ({ text }: { text: string }) => text;

/** The reader picks an option. It is named by its text, so grading does not depend on the shuffle. */
export const choice: QuestionKind<
  Choice,
  { option: string },
  { options: string[] },
  { option: string; explanation: string }
> = {
  read(blocks) {
    const items = listItems(blocks, /^[-*+] \[[ xX]\] +/);
    const options = items.map(({ first, rest, blocks: [head] }) => ({
      text: first,
      correct: head?.source.charAt(3) !== ' ',
      explanation: rest,
    }));
    if (options.length < 2) return 'A choice needs two or more "- [ ] option" lines.';
    if (options.filter(({ correct }) => correct).length !== 1) {
      return 'A choice needs exactly one "- [x] option".';
    }
    if (new Set(options.map(textOf)).size < options.length) {
      return 'Two options of this choice are the same.';
    }
    return { part: { options }, used: items.flatMap((item) => item.blocks) };
  },
  write({ options }, style) {
    const items = options.map(({ text, correct, explanation }) => {
      const below = explanation && `\n${style.prose(explanation).replace(/^(?=.)/gm, '  ')}`;
      return `- [${correct ? 'x' : ' '}] ${style.prose(text)}${below}`;
    });
    return [items.join('\n')];
  },
  claims,
  present: ({ options }, seed) => ({ options: shuffle(options.map(textOf), seed) }),
  answer: z.object({ option: answerText.describe("The option's text") }),
  judge({ options }, { option }) {
    const picked = options.find(({ text }) => text === option);
    return picked && { correct: picked.correct, feedback: picked.explanation };
  },
  reveal({ options }) {
    const right = options.find(({ correct }) => correct);
    return { option: right?.text ?? '', explanation: right?.explanation ?? '' };
  },
  describeShown: ({ options }) => bullets(options),
  describeRight: ({ option, explanation }) => `${option}\n\n${explanation}`.trimEnd(),
  describeAnswer: ({ option }) => option,
};

function claims<Claim>({ options }: Choice, { fence, hasProof }: Prover<Claim>): Claim[] | string {
  const spans = options.map(({ text, correct }) => ({ span: codeSpanOf(text), correct }));
  if (fence?.code.includes(gap)) {
    if (!fence.hasResult) return `A run fence with ${gap} needs an output.`;
    if (spans.some(({ span }) => span === undefined)) return 'Each option must be one code span.';
    return spans.map(({ span = '', correct }) =>
      correct
        ? fence.holds(fillGap(fence.code, span), `With ${span}: `)
        : fence.fails(fillGap(fence.code, span), `The wrong option ${span}`),
    );
  }
  const right = spans.find(({ correct }) => correct)?.span;
  if (fence && right !== undefined && !fence.hasResult) {
    if (spans.some(({ span, correct }) => !correct && span?.trim() === right.trim())) {
      return 'A wrong option is the same output as the right one.';
    }
    return [fence.prints(right)];
  }
  if (!hasProof) return 'This choice needs a proof fence.';
  return fence ? [fence.holds()] : [];
}
