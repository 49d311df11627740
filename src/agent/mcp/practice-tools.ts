import * as z from 'zod';
import { EXERCISE_FORMATS } from '../../formats/library/types';
import { answerSchemaOf } from '../../formats/questions/kinds';
import { line, lines, name, prose, topic } from './fields';
import { grouped, operation } from './tool';

const by = 'agent';
const score = z.strictObject({ met: z.int().min(0), total: z.int().min(0) });
const graded = {
  topic,
  feedback: prose.optional().describe('Markdown, kept with the attempt'),
  findings: z
    .array(z.strictObject({ title: line, passed: z.boolean(), comment: prose.optional() }))
    .optional(),
  unaided: z.boolean().optional().describe('With no hint and no look at the solution'),
  units: lines.optional().describe('Titles of the finished milestones that it tests'),
};

const turn = {
  key: name,
  turn: z.int().min(0).describe('As ask gave it, so that a repeated call counts once'),
};
const answer = answerSchemaOf((schema) => schema.strict()).optional();

export const practiceTools = {
  record_result: grouped({
    title: 'Record a result',
    effect: 'adds',
    description: 'Records work of the user that you graded.',
    actions: {
      exam: operation(
        'needs a multiple-choice score, a rubric score, or both',
        { name: line, choice: score.optional(), rubric: score.optional(), ...graded },
        (exam, { call }) => call('practice.recordExam', { ...exam, by }),
      ),
      exercise: operation(
        'the criteria that were met',
        { name: line, criteria: score, format: z.enum(EXERCISE_FORMATS).optional(), ...graded },
        (exercise, { call }) => call('practice.recordExercise', { ...exercise, by }),
      ),
      quiz: operation(
        'for each subject the level, 1 to 5, where their knowledge ends',
        {
          edges: z.array(z.strictObject({ subject: line, level: z.int().min(1).max(5) })).min(1),
          score: score.optional(),
          ...graded,
        },
        (quiz, { call }) => call('practice.recordQuiz', { ...quiz, by }),
      ),
    },
  }),
  review: grouped({
    title: 'Ask and grade due questions',
    effect: 'adds',
    description:
      'Spaced review. Put one question at a time to the user, and never answer for them.',
    actions: {
      ask: operation(
        'the due questions, without their answers',
        { count: z.int().min(1).max(20).optional(), topic: topic.optional() },
        async (selection, { call }) => {
          const { questions, left, upcoming } = await call('review.next', selection);
          return { questions, left, upcoming };
        },
      ),
      reveal: operation(
        'the answer or rubric, once the user has answered',
        { key: name },
        (input, { call }) => call('review.reveal', input),
      ),
      answer: operation(
        "grades the user's answer and schedules the question; no answer means that they gave up",
        { ...turn, answer, hints: z.int().min(0).optional().describe('How many were used') },
        (given, { call }) => call('review.answer', { ...given, by }),
      ),
      i_was_right: operation(
        'only when the user says so, after you showed them a typed answer beside shown.difference',
        { key: name },
        (given, { call }) => call('review.overrule', { ...given, by }),
      ),
      rate: operation(
        'in place of answer, when you judged it yourself',
        { ...turn, rating: z.enum(['again', 'hard', 'good', 'easy']) },
        (given, { call }) => call('review.rate', { ...given, by }),
      ),
    },
  }),
  tutor_request: grouped({
    title: 'Answer a request from the editor',
    effect: 'adds',
    description:
      'Serves what the user asked of their tutor in the editor, whose page then fills in.',
    actions: {
      take: operation(
        'gives instructions and material; without an id, of the oldest request',
        { id: name.optional() },
        (input, { call }) => call('tutor.takeRequest', input),
      ),
      answer: operation(
        'reply is the object that the instructions describe. A result of the kind "further" wants another answer',
        { id: name, reply: z.union([z.record(z.string(), z.unknown()), z.string()]) },
        (input, { call }) => call('tutor.answerRequest', input),
      ),
    },
  }),
};
