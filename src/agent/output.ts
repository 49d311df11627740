import { messageOf } from '../calls/errors';
import type { FileProblem } from '../library/load';

type Cell = string | number | null;

/** Rows as aligned columns under a heading, or `empty` when there are none. */
export function table(heading: string[], rows: Cell[][], empty: string): string {
  if (rows.length === 0) return empty;
  const cells = [heading, ...rows].map((row) => row.map(oneLine));
  const widths = heading.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const lineOf = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  return cells.map((row) => lineOf(row).join('  ').trimEnd()).join('\n');
}

export function problemLine({ file, line, message }: FileProblem): string {
  return `${file}:${line}: ${message}`;
}

/** Writes a message, or an error's, to standard error. */
export function warn(cause: unknown): void {
  console.error(printable(`etude: ${messageOf(cause)}`));
}

/** Control characters in someone's text must not reach the terminal, which would obey them. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

function oneLine(cell: Cell): string {
  return String(cell ?? '—').replace(/\s+/g, ' ');
}
