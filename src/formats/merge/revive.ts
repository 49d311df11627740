import { isBlank, isEditOf, surplus, type OwnChanges } from './line-changes';
import { hunksOf, linesOf, textOf, withChanges } from './merge';

export interface Undone {
  /** Lines that Etude added, and that are gone. */
  lost: string[];
  /** Lines that Etude removed, and that are back. */
  returned: string[];
}

/** Comparing more pairs of lines than this would hold up a scan, and none then counts as an edit. */
const MOST_PAIRS = 250_000;

/** What `present` has undone of Etude's changes to `saved`. A line that was edited is not lost. */
export function undoneIn(saved: string, present: string, own: OwnChanges): Undone {
  const [before, after] = [linesOf(saved), linesOf(present)];
  const gone = surplus(before, after).filter((line) => own.added(line));
  const arrived = surplus(after, before);
  const fresh = arrived.filter((line) => !own.removed(line));
  const edits = gone.length * fresh.length > MOST_PAIRS ? [] : fresh;
  return {
    lost: gone.filter((line) => !edits.some((other) => isEditOf(line, other))),
    returned: arrived.filter((line) => own.removed(line)),
  };
}

/** Makes Etude's changes again, and keeps everything else that `present` has. */
export function revive(saved: string, present: string, own: OwnChanges): string {
  const undone = undoneIn(saved, present, own);
  const [lost, returned] = [new Set(undone.lost), new Set(undone.returned)];
  const before = linesOf(saved);
  const changes = hunksOf(before, linesOf(present)).map(({ start, end, lines }) => {
    const back = before.slice(start, end).filter((line) => isBlank(line) || lost.has(line));
    const kept = lines.filter((line) => !returned.has(line));
    if (back.every(isBlank)) return { start, end, lines: kept };
    return { start, end, lines: kept.every(isBlank) ? back : [...back, ...kept] };
  });
  return textOf(withChanges(before, changes));
}
