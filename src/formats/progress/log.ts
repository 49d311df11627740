import {
  appendToSection,
  escapeLine,
  plainTitle,
  structureProblems,
  scanLines,
  unwrap,
} from '../markdown';
import type { Parsed, Problem } from '../files/parsed';
import { appendRow, cellOf, readTable, setCell, tableLines } from '../markdown/table';
import { readDate } from '../files/values';

export interface Score {
  met: number;
  total: number;
}

/** The level, from 1 to 5, that a quiz found in one subject. */
export interface Edge {
  subject: string;
  level: number;
}

export type ResultRow = { day: string; attempt: string } & (
  | { kind: 'exam'; name: string; choice?: Score; rubric?: Score }
  | { kind: 'exercise'; name: string; format: string; criteria?: Score }
  | { kind: 'quiz'; edges: Edge[] }
);

export interface Unit {
  day: string;
  title: string;
  hasSummary: boolean;
  score?: Score;
}

const NONE = '—';
const COLUMNS = {
  Reading: ['Date', 'Unit', 'Summary', 'Exam (score)'],
  Exams: ['Date', 'Exam', 'MC', 'Rubric', 'Attempt'],
  Exercises: ['Date', 'Exercise', 'Format', 'Criteria', 'Attempt'],
  Quizzes: ['Date', 'Edges', 'Attempt'],
};

type TableName = keyof typeof COLUMNS;

interface Row {
  day: string;
  text: (column: string) => string;
  score: (column: string) => Score | undefined;
}

export function readProgressLog(text: string): Parsed<{ units: Unit[]; results: ResultRow[] }> {
  const problems = structureProblems(scanLines(text));
  const rows = (name: TableName) => readRows(text, name, problems);
  const units = rows('Reading').map(({ day, text, score }) => ({
    day,
    title: text('Unit'),
    hasSummary: !isBlank(text('Summary')) && !/^(no|n|false)$/i.test(text('Summary')),
    score: score('Exam (score)'),
  }));
  const results: ResultRow[] = [
    ...rows('Exams').map((row) => ({
      ...attemptOf(row),
      kind: 'exam' as const,
      name: labelOf(row.text('Exam')),
      choice: row.score('MC'),
      rubric: row.score('Rubric'),
    })),
    ...rows('Exercises').map((row) => ({
      ...attemptOf(row),
      kind: 'exercise' as const,
      name: labelOf(row.text('Exercise')),
      format: row.text('Format').toLowerCase(),
      criteria: row.score('Criteria'),
    })),
    ...rows('Quizzes').map((row) => ({
      ...attemptOf(row),
      kind: 'quiz' as const,
      edges: readEdges(row.text('Edges')),
    })),
  ];
  return { value: { units, results }, problems };
}

export function emptyProgressLog(title: string): string {
  return Object.entries(COLUMNS).reduce(
    (text, [name, columns]) => appendToSection(text, name, tableLines(columns)),
    `# Log — ${escapeLine(title)}\n`,
  );
}

export function appendResult(text: string, row: ResultRow): string {
  const add = (name: TableName, ...cells: string[]) =>
    append(text, name, [row.day, ...cells, row.attempt]);
  switch (row.kind) {
    case 'exam':
      return add('Exams', row.name, writeScore(row.choice), writeScore(row.rubric));
    case 'exercise':
      return add('Exercises', row.name, row.format, writeScore(row.criteria));
    case 'quiz':
      return add('Quizzes', writeEdges(row.edges));
  }
}

/** Changes the score of the exam's or quiz's row that names the same attempt. */
export function setResult(
  text: string,
  row: { attempt: string } & (
    { kind: 'exam'; name: string; choice?: Score } | { kind: 'quiz'; edges: Edge[] }
  ),
): string {
  const [name, column, value] =
    row.kind === 'exam'
      ? (['Exams', 'MC', writeScore(row.choice)] as const)
      : (['Quizzes', 'Edges', writeEdges(row.edges)] as const);
  const table = readTable(text, name);
  const found = table?.rows.findLast(
    (each) =>
      cellOf(table, each, 'Attempt').includes(row.attempt) &&
      (row.kind === 'quiz' || labelOf(cellOf(table, each, 'Exam')) === row.name),
  );
  return found ? setCell(text, name, found.line, column, value) : text;
}

/** A unit that already has a row gets no second one. */
export function appendUnit(text: string, { day, title, hasSummary, score }: Unit): string {
  if (lineOfUnit(text, title) !== undefined) return text;
  return append(text, 'Reading', [day, title, hasSummary ? 'yes' : 'no', writeScore(score)]);
}

export function setUnitScore(text: string, title: string, score: Score): string {
  return setUnitCell(text, title, 'Exam (score)', writeScore(score));
}

export function setUnitSummarised(text: string, title: string): string {
  return setUnitCell(text, title, 'Summary', 'yes');
}

export function writeScore(score: Score | undefined): string {
  return score && score.total > 0 ? `${score.met}/${score.total}` : NONE;
}

export function writeEdges(edges: Edge[]): string {
  return edges.map(({ subject, level }) => `${subject} L${level}`).join(', ') || NONE;
}

export function readScore(text: string): Score | undefined {
  const [, met, total] =
    /(?<![\d.,])(\d{1,6}(?:[.,]\d\d?)?) ?(?:\/|(?:out )?of) ?(\d{1,6})/i.exec(text) ?? [];
  if (met === undefined) return undefined;
  return { met: Number(met.replace(',', '.')), total: Number(total) };
}

function append(text: string, name: TableName, cells: string[]): string {
  const row = COLUMNS[name].map((column, index) => [column, cells[index] ?? ''] as const);
  return appendRow(text, name, Object.fromEntries(row));
}

function setUnitCell(text: string, title: string, column: string, value: string): string {
  const line = lineOfUnit(text, title);
  return line === undefined ? text : setCell(text, 'Reading', line, column, value);
}

function lineOfUnit(text: string, title: string): number | undefined {
  const table = readTable(text, 'Reading');
  const plain = (name: string) => name.replace(/\s+/g, ' ').trim().toLowerCase();
  return table?.rows.findLast((row) => plain(cellOf(table, row, 'Unit')) === plain(title))?.line;
}

function readRows(text: string, name: TableName, problems: Problem[]): Row[] {
  const table = readTable(text, name);
  return (table?.rows ?? []).flatMap((row) => {
    if (!table || row.cells.every(isBlank)) return [];
    const cell = (column: string) => unwrap(cellOf(table, row, column), ['**', '`']);
    const date = readDate(cell('Date'), row.line);
    problems.push(...date.problems);
    if (date.value === undefined) return [];
    return [{ day: date.value, text: cell, score: (column: string) => readScore(cell(column)) }];
  });
}

function attemptOf({ day, text }: Row) {
  const written = text('Attempt');
  const target = /\]\(([^()]+)\)$/.exec(written)?.[1] ?? written;
  return { day, attempt: isBlank(written) ? '' : target };
}

function labelOf(text: string): string {
  return /^\[([^\]]+)\]\([^()]*\)$/.exec(text)?.[1] ?? text;
}

function readEdges(text: string): Edge[] {
  return text.split(/[,;]/).flatMap((part) => {
    const found = /[\s:]L ?([1-5])\b/i.exec(part);
    if (!found) return [];
    const subject = part.slice(0, found.index).replace(/:$/, '').trim();
    return { subject, level: Number(found[1]) };
  });
}

function isBlank(cell: string): boolean {
  return plainTitle(cell) === '' && !/[\d✓✔✅]/.test(cell);
}
