import { diffIndices } from 'node-diff3';
import { sharedEnds } from './line-changes';

/** Lines `start` to `end` of the base become `lines`. */
interface Change {
  start: number;
  end: number;
  lines: string[];
}

/** Past this many line pairs a diff takes seconds, so the whole stretch counts as one change. */
const MOST_PAIRS = 25_000_000;

/**
 * Three-way merge by line. Undefined when both sides changed one line in different ways. Plain
 * diff3 also gives up on neighbouring lines and on two additions at one place, which in a list are
 * the usual case.
 */
export function mergeText(base: string, ours: string, theirs: string): string | undefined {
  const lines = linesOf(base);
  const changes = [theirs, ours]
    .flatMap((side) => hunksOf(lines, linesOf(side)))
    .flatMap(splitChange);
  changes.sort((a, b) => a.start - b.start || a.end - b.end);

  const merged: Change[] = [];
  for (const change of changes) {
    const previous = merged.at(-1);
    if (previous?.start === change.start && previous.end === change.end) {
      const both = combine(previous, change);
      if (!both) return undefined;
      previous.lines = both;
    } else if (previous && change.start < previous.end) return undefined;
    else merged.push(change);
  }

  const result = withChanges(lines, merged);
  const isCut = (text: string) => text !== '' && !text.endsWith('\n');
  const endsCut = isCut(isCut(ours) === isCut(base) ? theirs : ours) && result.at(-1) !== '';
  return endsCut ? result.join('\n') : textOf(result);
}

/**
 * For a file that both sides created. They merge if one goes on where the other ends, or if they
 * begin alike and then list different things. Two different logs under one name do not.
 */
export function mergeCreated(ours: string, theirs: string): string | undefined {
  const [ourLines, theirLines] = [linesOf(ours), linesOf(theirs)];
  const differsAt = ourLines.findIndex((line, index) => line !== theirLines[index]);
  if (differsAt < 0) return theirs;
  if (differsAt === theirLines.length) return ours;
  const rest = [...ourLines.slice(differsAt), ...theirLines.slice(differsAt)];
  if (!rest.every((line) => line.startsWith('- '))) return undefined;
  return mergeText(textOf(ourLines.slice(0, differsAt)), ours, theirs);
}

function combine(theirs: Change, ours: Change): string[] | undefined {
  const withLineEnds = ({ lines }: Change) => `\n${lines.join('\n')}\n`;
  const [theirText, ourText] = [withLineEnds(theirs), withLineEnds(ours)];
  if (theirText === ourText && theirs.lines.length === ours.lines.length) return theirs.lines;
  if (theirs.start !== theirs.end) return undefined;
  // After a crash the disk may hold our addition already, among theirs.
  if (theirText.includes(ourText)) return theirs.lines;
  if (ourText.includes(theirText)) return ours.lines;
  return [...theirs.lines, ...ours.lines];
}

/** The changes must be in order, and must not overlap. */
export function withChanges(base: string[], changes: Change[]): string[] {
  const parts = changes.map(({ start, lines }, index) => [
    base.slice(changes[index - 1]?.end ?? 0, start),
    lines,
  ]);
  return [...parts.flat(2), ...base.slice(changes.at(-1)?.end ?? 0)];
}

/** The stretches in which `edited` differs from `base`. */
export function hunksOf(base: string[], edited: string[]): Change[] {
  const { head, tail } = sharedEnds(base, edited);
  const before = base.slice(head, base.length - tail);
  const after = edited.slice(head, edited.length - tail);
  if (before.length * after.length > MOST_PAIRS) {
    return [{ start: head, end: head + before.length, lines: after }];
  }
  return diffIndices(before, after).map(({ buffer1: [offset, length], buffer2Content }) => ({
    start: head + offset,
    end: head + offset + length,
    lines: buffer2Content,
  }));
}

/** One change a line where that can be, so that an edit which both sides made is recognised. */
function splitChange({ start, end, lines }: Change): Change[] {
  const length = end - start;
  if (length === 0 || lines.length < length) return [{ start, end, lines }];
  const replaced = lines
    .slice(0, length)
    .map((line, index) => ({ start: start + index, end: start + index + 1, lines: [line] }));
  if (lines.length === length) return replaced;
  return [...replaced, { start: end, end, lines: lines.slice(length) }];
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

export function textOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
