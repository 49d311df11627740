const SNIPPET_LINES = 12;

/**
 * The lines of `after`, counted from 1, that `before` does not have. A line that was only moved or
 * indented is not new, and neither is one that holds nothing but punctuation.
 */
export function changedLines(before: string, after: string): number[] {
  const [old, now] = [trimmedLines(before), trimmedLines(after)];
  // The common end is set aside first, so that a copy added above a line is the one that counts.
  // It stops at the common start, or code added below its like would be taken for the older.
  const differing = old.findIndex((line, index) => line !== now[index]);
  const start = differing < 0 ? old.length : differing;
  while (old.length > start && now.length > start && old.at(-1) === now.at(-1)) {
    old.pop();
    now.pop();
  }
  const spare = new Map<string, number>();
  for (const line of old) spare.set(line, (spare.get(line) ?? 0) + 1);
  return now.flatMap((line, index) => {
    const left = spare.get(line) ?? 0;
    spare.set(line, left - 1);
    return left > 0 || !/[\p{L}\p{N}]/u.test(line) ? [] : [index + 1];
  });
}

/** The first lines of a range, without the indent that they share. */
export function snippetOf(lines: string[], line: number, endLine: number): string {
  return withoutIndent(lines.slice(line - 1, Math.min(endLine, line - 1 + SNIPPET_LINES)));
}

/** Joins lines, without the indent that they share and the spaces at their ends. */
export function withoutIndent(lines: string[]): string {
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const shared = Math.min(...indents);
  return lines.map((line) => line.slice(shared).trimEnd()).join('\n');
}

function trimmedLines(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}
