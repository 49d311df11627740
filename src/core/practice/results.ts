import { readAttempt } from '../../formats/progress/attempt';
import { readProgressLog, type Edge, type ResultRow, type Score } from '../../formats/progress/log';
import { slugOf } from '../../formats/words/slug';
import type { Context, RecordFilter } from '../context';
import { wholeFile, type DocumentKind } from '../document-kind';

export interface Result {
  day: string;
  /** The folder under `topics/`. */
  topic: string;
  kind: ResultRow['kind'];
  /** The exam's or exercise's folder, which is its id in the library; `quiz` for a quiz. */
  name: string;
  title: string;
  /** Both are null when the row gives no score. An exam's adds up its choice and rubric scores. */
  score: number | null;
  total: number | null;
  /** With no hint and no look at the solution. Null when the feedback file does not say. */
  unaided: boolean | null;
  /** Relative to the learning folder. Null when there is no such file. */
  file: string | null;
  edges: Edge[];
}

type ResultFilter = Pick<RecordFilter, 'topic' | 'fromDay' | 'toDay'> &
  Partial<Pick<Result, 'kind' | 'name'>>;

export const resultKind: DocumentKind<ResultRow> = {
  name: 'result',
  version: 1,
  paths: /^topics\/[^/]+\/progress\/log\.md$/,
  index(text, path) {
    const { value, problems } = readProgressLog(text);
    const topic = topicOf(path);
    const entries = value.results.map((row) => ({
      value: row,
      key: resultName(row),
      topic,
      day: row.day,
    }));
    return { value: entries, problems };
  },
};

export const attemptKind = wholeFile(
  {
    name: 'attempt',
    version: 1,
    paths: /^topics\/[^/]+\/(exams|exercises)\/[^/]+\/attempts\/[^/]+\.feedback\.md$/,
  },
  readAttempt,
);

/** The rows of every log.md, whoever wrote them, oldest first. */
export function listResults(context: Context, filter: ResultFilter = {}): Result[] {
  const { kind, name, ...range } = filter;
  return context.documents
    .records(resultKind, { ...range, key: name })
    .filter(({ value }) => kind === undefined || value.kind === kind)
    .sort((a, b) => a.value.day.localeCompare(b.value.day))
    .map(({ path, value }) => resultOf(context, topicOf(path), value));
}

/** The folder that a row's Attempt is relative to. */
export function attemptsHome(topic: string, kind: ResultRow['kind'], name: string): string {
  return `topics/${topic}/${kind === 'exercise' ? 'exercises' : 'exams'}/${folderName(name)}`;
}

/** A name that can be a folder's stays as it is, since other tools keep their attempts there. */
export function folderName(name: string): string {
  return /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}(?<!\.)$/u.test(name) ? name : slugOf(name);
}

export function sumOf(...scores: (Score | undefined)[]): Score | undefined {
  const given = scores.filter((score) => score !== undefined);
  if (given.length === 0) return undefined;
  return given.reduce((sum, { met, total }) => ({ met: sum.met + met, total: sum.total + total }));
}

function resultOf(context: Context, topic: string, row: ResultRow): Result {
  const name = resultName(row);
  const path = `${attemptsHome(topic, row.kind, name)}/${row.attempt.replace(/^.*(?=attempts\/)/, '')}`;
  const facts = context.documents.records(attemptKind, { path })[0]?.value;
  const score = scoreOf(row) ?? facts?.score;
  return {
    day: row.day,
    topic,
    kind: row.kind,
    name,
    title: facts?.title ?? name,
    score: score?.met ?? null,
    total: score?.total ?? null,
    unaided: facts?.unaided ?? null,
    file: facts ? path : null,
    edges: row.kind === 'quiz' ? row.edges : [],
  };
}

function scoreOf(row: ResultRow): Score | undefined {
  if (row.kind === 'exam') return sumOf(row.choice, row.rubric);
  return row.kind === 'exercise' ? row.criteria : undefined;
}

function resultName(row: ResultRow): string {
  return row.kind === 'quiz' ? 'quiz' : row.name;
}

function topicOf(path: string): string {
  return path.split('/')[1] ?? '';
}
