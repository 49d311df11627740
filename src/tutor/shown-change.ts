import type { Skipped } from '../core/study/folding';
import { newLines } from '../core/study/new-lines';
import type { Target } from '../core/tutor/jobs';
import { counted } from '../formats/words/counted';
import { languageOf } from '../formats/code/languages';
import { writeFence } from '../formats/markdown';
import { removeSecretsFromAll } from '../formats/secrets';
import type { ChangedCode } from '../library/study/examine';
import { linesIn, type Range } from '../library/study/excerpt';
import { fact, list } from './material';
import { fitting, sizeOf } from './room';

export type ShownChange = NonNullable<(Target & { kind: 'card' })['change']>;
export type ShownFile = ShownChange['files'][number];

/** Lines that are worth showing, with the function around them if there is one. */
export interface Piece {
  file: string;
  focus: number[];
  scope?: Range;
}

/** In bytes, except `line`, which is in characters. */
const limits = { smallestPart: 600, line: 300, gutter: 10, heading: 60, title: 100, leftOut: 250 };
/** The most of the budget that one piece, or all removed lines, may take. */
const SHARE = { piece: 0.4, removed: 0.15 };
const LEAST_FOR_A_PIECE = 2000;
/** How many lines are shown on each side of a changed line. */
const REACH = { inFunction: 10, outside: 3 };

/** Takes the pieces in order while `budget` bytes last, and says which files lost something. */
export function chooseLines(given: ChangedCode[], pieces: Piece[], budget: number) {
  // Whole files are cleaned, since what marks a value as a secret may be outside what is shown.
  const cleaned = removeSecretsFromAll(given.map(({ text, before }) => ({ text, before })));
  const skipped: Skipped[] = [];
  const sources = given.flatMap(({ file, text, changed }, index) => {
    const clean = cleaned[index] ?? { text: '', before: '' };
    const lines = clean.text.split('\n');
    if (lines.length === text.split('\n').length) {
      if (lines.at(-1) === '') lines.pop();
      return {
        file,
        lines,
        removed: removedLines(file, clean),
        changed: new Set(changed),
        taken: new Set<number>(),
      };
    }
    skipped.push({ file, reason: 'it holds a secret of several lines' });
    return [];
  });

  const used = new Set<(typeof sources)[number]>();
  const allRemoved = sources.flatMap(({ removed }) => removed).join('\n');
  const reserved = Math.min(sizeOf(allRemoved) + sources.length, budget * SHARE.removed);
  let left = budget - reserved - limits.title - limits.leftOut;
  for (const piece of pieces) {
    const source = sources.find(({ file }) => file === piece.file);
    if (!source) continue;
    const heading = used.has(source) ? 0 : sizeOf(piece.file) + limits.heading;
    const room = Math.min(left - heading, Math.max(budget * SHARE.piece, LEAST_FOR_A_PIECE));
    const { lines, cost } = fitted(piece, source, room);
    if (lines.length === 0) continue;
    for (const line of lines) source.taken.add(line);
    used.add(source);
    left -= heading + cost;
  }

  const known = skipped.length;
  for (const { file, changed, taken } of sources) {
    const missed = [...changed].filter((line) => !taken.has(line)).length;
    if (missed > 0)
      skipped.push({ file, reason: `no room for ${counted(missed, 'changed line')}` });
  }
  left += reserved;
  const files = [...used].map(({ file, lines, changed, taken, removed }): ShownFile => {
    const numbers = [...taken].sort((a, b) => a - b);
    const rows = numbers.map((line) => ({
      line,
      text: textAt(lines, line),
      isChanged: changed.has(line),
    }));
    const kept: string[] = [];
    for (const text of removed) {
      if (sizeOf(text) >= left) break;
      kept.push(text);
      left -= sizeOf(text) + 1;
    }
    return { file, rows, removed: kept.length < removed.length ? [...kept, '…'] : kept };
  });
  return { files, skipped, isFull: skipped.length > known };
}

export function describeChange({ title, files, leftOut }: ShownChange): string[] {
  const named = fitting(leftOut, limits.leftOut);
  return [
    fact('The change', title ?? 'not yet committed'),
    ...files.map(describeFile),
    list('Left out', named.length < leftOut.length ? [...named, 'and more'] : named, Infinity),
  ];
}

export function describeFile({ file, rows, removed }: ShownFile): string {
  const lines = rows.flatMap(({ line, text, isChanged }, index) => [
    ...(index > 0 && rows[index - 1]?.line !== line - 1 ? ['…'] : []),
    `${line}${isChanged ? '+' : ' '}| ${text}`,
  ]);
  const gone = removed.length > 0 ? `\nRemoved lines:\n${writeFence(removed.join('\n'))}` : '';
  return `File: ${file}\n${writeFence(lines.join('\n'), fenceOf(file))}${gone}`;
}

export function fenceOf(file: string): string {
  return languageOf(file)?.fences[0] ?? '';
}

/** The whole function if it fits, or else its first line and the lines near the focus. */
function fitted(
  { focus, scope }: Piece,
  source: { lines: string[]; taken: Set<number> },
  room: number,
) {
  const { line: first, endLine: last } = scope ?? { line: 1, endLine: source.lines.length };
  const costOf = (line: number) => sizeOf(textAt(source.lines, line)) + limits.gutter;
  const isOpen = (line: number) => line >= first && line <= last && !source.taken.has(line);
  const reach = scope ? REACH.inFunction : REACH.outside;
  const around = focus.flatMap((at) => linesIn({ line: at - reach, endLine: at + reach }));
  const near = [...new Set([...(scope ? [first] : []), ...around])].filter(isOpen);
  for (const lines of [scope ? linesIn(scope).filter(isOpen) : near, near]) {
    const cost = lines.reduce((sum, line) => sum + costOf(line), 0);
    if (cost <= room) return { lines, cost };
  }
  const part = { lines: [] as number[], cost: 0 };
  for (const line of room < limits.smallestPart ? [] : near) {
    if (part.cost + costOf(line) > room) break;
    part.lines.push(line);
    part.cost += costOf(line);
  }
  return part;
}

function removedLines(file: string, { text, before }: { text: string; before: string }): string[] {
  const lines = before.split('\n');
  return newLines(file, text, before).map((line) => textAt(lines, line).trim());
}

function textAt(lines: string[], line: number): string {
  const text = (lines[line - 1] ?? '').trimEnd();
  return text.length > limits.line ? `${text.slice(0, limits.line)} [cut]` : text;
}
