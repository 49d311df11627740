import { isBlank, isEntry, subjectOf, surplus, takerOf, type OwnChanges } from './line-changes';
import { hunksOf, linesOf, textOf, withChanges } from './merge';

const UPDATED = /updated|last-seen/i;
const UNKNOWN: OwnChanges = { added: () => false, removed: () => false };

/**
 * Merges two versions of a file whose common ancestor is not known. A line that only one has is
 * kept, unless Etude removed it. Undefined when they say different things about one subject, or
 * have different prose in one place.
 */
export function mergeCopies(file: string, copy: string, own = UNKNOWN): string | undefined {
  const [left, right] = [linesOf(file), linesOf(copy)];
  const [onlyLeft, onlyRight] = [surplus(left, right), surplus(right, left)];
  if (onlyLeft.length + onlyRight.length === 0) return file;
  const dropped = new Set([...onlyLeft, ...onlyRight].filter((line) => own.removed(line)));
  const rivals = new Map(onlyLeft.map((line) => [subjectOf(line), line]));
  for (const line of onlyRight) {
    const rival = rivals.get(subjectOf(line));
    if (rival === undefined || dropped.has(line) || dropped.has(rival)) continue;
    if (!UPDATED.test(subjectOf(line)) || !subjectOf(line).endsWith(':')) return undefined;
    dropped.add(line < rival ? line : rival);
  }

  const isNew = takerOf(onlyRight);
  const hunks = hunksOf(left, right);
  for (const hunk of hunks) {
    const ours = left.slice(hunk.start, hunk.end).filter((line) => !dropped.has(line));
    // Moved lines stay where the file has them.
    const added = hunk.lines.filter((line) => (isNew(line) || isBlank(line)) && !dropped.has(line));
    hunk.lines = added.every(isBlank) ? ours : [...ours, ...added];
    const hasBoth = !ours.every(isBlank) && !added.every(isBlank);
    if (hasBoth && !hunk.lines.every((line) => isBlank(line) || isEntry(line))) return undefined;
  }
  return textOf(withChanges(left, hunks));
}
