import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { headerGetters, readHeader } from '../../formats/header/header';
import { mergeText } from '../../formats/merge/merge';
import { writeAttempt } from '../../formats/progress/attempt';
import { EXERCISE_FORMATS } from '../../formats/library/types';
import {
  appendResult,
  setResult,
  setUnitScore,
  writeEdges,
  writeScore,
  type ResultRow,
  type Score,
} from '../../formats/progress/log';
import { slugOf } from '../../formats/words/slug';
import { studyDay, timestamp, wallTime } from '../calendar';
import { MINUTE } from '../minute';
import type { Context } from '../context';
import { optionalLine, requiredLine } from '../inputs';
import { logActivity } from '../sessions';
import { patchLog, syncActiveStatus } from './progress';
import { attemptsHome, folderName, sumOf } from './results';

const prose = z.string().max(200_000);
const score = z
  .object({ met: z.number().int().min(0), total: z.number().int().min(0).max(10_000) })
  .refine(({ met, total }) => met <= total, 'A score cannot be above its total.');

const finding = z.object({
  title: requiredLine('A criterion'),
  passed: z.boolean(),
  comment: prose.optional(),
  quotes: z
    .array(z.object({ label: optionalLine, text: prose }))
    .max(50)
    .optional(),
});

const graded = z.object({
  /** A topic's id or its folder. */
  topic: requiredLine('The topic'),
  title: optionalLine.optional(),
  feedback: prose.default(''),
  findings: z.array(finding).max(500).default([]),
  /** With no hint and no look at the solution. */
  unaided: z.boolean().optional(),
  /** Finished units whose Reading rows take this score. */
  units: z.array(optionalLine).max(200).default([]),
  by: z.enum(['app', 'agent']).default('app'),
});

export const examSchema = graded
  .extend({
    name: requiredLine('The name of the exam'),
    choice: score.optional(),
    rubric: score.optional(),
  })
  .refine(({ choice, rubric }) => choice ?? rubric, 'An exam needs a choice or a rubric score.');

export const exerciseSchema = graded.extend({
  name: requiredLine('The name of the exercise'),
  format: z.enum(EXERCISE_FORMATS).default('apply'),
  criteria: score,
});

export const quizSchema = graded.extend({
  edges: z
    .array(
      z.object({
        subject: requiredLine('A subject').transform(slugOf),
        level: z.number().int().min(1).max(5),
      }),
    )
    .min(1)
    .max(50),
  score: score.optional(),
});

type Undated<Row> = Row extends unknown ? Omit<Row, 'day' | 'attempt'> & { name: string } : never;

/** All that is written of one attempt. */
interface Written<Kind = ResultRow['kind']> {
  result: z.output<typeof graded> & { title: string };
  row: Undated<ResultRow> & { kind: Kind };
  score: Score | undefined;
}

export type Assessed = Written<'exam' | 'quiz'>;

export function examResult(exam: z.output<typeof examSchema>): Written<'exam'> {
  const { choice, rubric } = exam;
  const row = { kind: 'exam' as const, name: folderName(exam.name), choice, rubric };
  return { result: { ...exam, title: exam.title || exam.name }, row, score: sumOf(choice, rubric) };
}

export function recordExercise(context: Context, exercise: z.output<typeof exerciseSchema>) {
  const { format, criteria, name } = exercise;
  const row = { kind: 'exercise' as const, name: folderName(name), format, criteria };
  const result = { ...exercise, title: exercise.title || name };
  return recordResult(context, { result, row, score: criteria });
}

export function quizResult(quiz: z.output<typeof quizSchema>): Written<'quiz'> {
  const { edges, topic, score } = quiz;
  const feedback = `Edges: ${writeEdges(edges)}\n\n${quiz.feedback}`;
  const row = { kind: 'quiz' as const, name: 'quiz', edges };
  return { result: { ...quiz, feedback, title: quiz.title || `Quiz on ${topic}` }, row, score };
}

export function recordResult(context: Context, written: Written): { file: string } {
  const { result, row, score } = written;
  const topic = folderOfTopic(context, result.topic);
  const home = attemptsHome(topic, row.kind, row.name);
  const attempt = freeAttempt(context, home);
  const file = `${home}/${attempt}`;
  context.documents.write(file, writeAttempt({ ...result, score, at: timestamp(context) }));
  patchLog(context, topic, (text) =>
    appendResult(text, { ...row, day: studyDay(context), attempt }),
  );
  logResult(context, topic, written);
  return { file };
}

/** Changes a recorded result in place. What the user has added to its feedback file stays. */
export function correctResult(
  context: Context,
  file: string,
  before: Assessed,
  after: Assessed,
): void {
  const text = context.documents.read(file);
  if (text !== undefined) {
    const at = headerGetters(readHeader(text)).text('graded') ?? '';
    const write = ({ result, score }: Written) => writeAttempt({ ...result, score, at });
    const merged = mergeText(write(before), write(after), text);
    if (merged === undefined) {
      throw new UserError(
        `The lines to correct in ${file} have been edited, so nothing was changed.`,
      );
    }
    context.documents.write(file, merged);
  }
  const [, topic = '', , , ...attempt] = file.split('/');
  patchLog(context, topic, (log) => setResult(log, { ...after.row, attempt: attempt.join('/') }));
  logResult(context, topic, after);
}

/** Gives the score to the finished units, the session and status.md. */
function logResult(context: Context, topic: string, { result, row, score }: Written): void {
  patchLog(context, topic, (text) =>
    result.units.reduce(
      (patched, unit) => (score ? setUnitScore(patched, unit, score) : patched),
      text,
    ),
  );
  logActivity(context, {
    topic,
    kind: row.kind === 'exercise' ? 'practice' : row.kind,
    detail: row.kind === 'quiz' ? writeEdges(row.edges) : `${row.name} ${writeScore(score)}`,
    by: result.by,
  });
  if (row.kind === 'exam') syncActiveStatus(context, topic);
}

/** Another tool's folder need not be named as Etude would name it. */
function folderOfTopic(context: Context, topic: string): string {
  const exists =
    folderName(topic) === topic && context.documents.list(`topics/${topic}/progress/`).length > 0;
  return exists ? topic : slugOf(topic);
}

/** Names go by the minute, so a second attempt within one takes the next that is free. */
function freeAttempt(context: Context, home: string): string {
  for (let instant = context.now; ; instant += MINUTE) {
    const name = `attempts/${wallTime(context, instant).slice(0, 16).replace(':', '')}.feedback.md`;
    if (context.documents.read(`${home}/${name}`) === undefined) return name;
  }
}
