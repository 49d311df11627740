/** Which lines Etude itself has lately put into a file, and which it has taken out. */
export interface OwnChanges {
  added(line: string): boolean;
  removed(line: string): boolean;
}

const ITEM = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[.\]\s*)?/;
const FIELD = /^(?:[a-z][\w-]*|\*\*[^*:]+|[_*]*Last updated):/;
/** What the backlog and the insights write after an entry's title. */
const DETAILS = / — (?:\*\*|completed |confirmed |source:)| \(\d+ sessions?\b/;
/** Two lines of prose with this much in common at their ends are one line, edited. */
const ALIKE = 0.6;

/** The lines that `lines` has more of than `others`, blank ones aside. A moved line is not one. */
export function surplus(lines: readonly string[], others: readonly string[]): string[] {
  const take = takerOf(others);
  return lines.filter((line) => !take(line) && !isBlank(line));
}

/** Gives a test that passes each line as many times as `lines` has it. */
export function takerOf(lines: readonly string[]): (line: string) => boolean {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return (line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return left > 0;
  };
}

/** How many lines or characters two texts share at their start, and then at their end. */
export function sharedEnds(a: ArrayLike<string>, b: ArrayLike<string>) {
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head < shortest && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < shortest - head && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}

export function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** An item of a list, a row of a table or a field of a header: a line that stands by itself. */
export function isEntry(line: string): boolean {
  return ITEM.test(line) || FIELD.test(line) || line.startsWith('|');
}

/** What a line is about, which stays when it is ticked or given another value. */
export function subjectOf(line: string): string {
  const text = line.replace(ITEM, '').replaceAll('~~', '').trim();
  return FIELD.exec(text)?.[0] ?? text.split(DETAILS, 1)[0] ?? '';
}

/** True when one line reads as an edit of the other. */
export function isEditOf(line: string, other: string): boolean {
  const [a, b] = [subjectOf(line), subjectOf(other)];
  if (a === b || a.startsWith(`${b} `) || b.startsWith(`${a} `)) return true;
  if (isEntry(line) || isEntry(other)) return false;
  const { head, tail } = sharedEnds(a, b);
  return head + tail >= Math.max(a.length, b.length) * ALIKE;
}
