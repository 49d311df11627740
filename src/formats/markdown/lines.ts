import { escapeText } from './escape';
import { locateHeader } from '../header/block';
import type { Problem } from '../files/parsed';

export interface Line {
  text: string;
  /** Counts from 1. */
  number: number;
  /**
   * Only a `text` line can be a heading, bullet or table row. A `fence` line opens or closes the
   * `code` between.
   */
  kind: 'text' | 'header' | 'fence' | 'code' | 'comment';
}

/** A whole file, or lines scanned before (a section's, say), which keep their numbers. */
export type Source = string | readonly Line[];

/** The numbers of a first and a last line. */
export interface LineRange {
  line: number;
  endLine: number;
}

export interface Fence extends LineRange {
  /** What follows the opening marks, such as `js run`. */
  info: string;
  /** Without a final newline. */
  content: string;
  closed: boolean;
}

const COMMENT_START = /^\s*<!--/;
const OPENING = /^(\s*(?:[-*+] +|\d{1,9}[.)] +)?)(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

/** Says what kind each line is. A text must be a whole file, for its header and line numbers. */
export function scanLines(source: Source): readonly Line[] {
  if (typeof source !== 'string') return source;
  const texts = source.split('\n');
  const header = locateHeader(texts);
  const lastCommentEnd = texts.findLastIndex((text) => text.includes('-->'));
  let fence: { indent: number; marks: string } | undefined;
  let inComment = false;
  const kindOf = (text: string, index: number): Line['kind'] => {
    if (header && index >= header.open && index < header.bodyStart) return 'header';
    if (fence) {
      if (!closes(text, fence)) return 'code';
      fence = undefined;
      return 'fence';
    }
    if (inComment || (index <= lastCommentEnd && COMMENT_START.test(text))) {
      inComment = !text.includes('-->');
      return 'comment';
    }
    fence = opening(text);
    return fence ? 'fence' : 'text';
  };
  return texts.map((text, index) => ({ text, number: index + 1, kind: kindOf(text, index) }));
}

export function fences(source: Source): Fence[] {
  const lines = scanLines(source);
  const found: Fence[] = [];
  for (let index = 0; index < lines.length; index++) {
    const first = lines[index];
    const open = first?.kind === 'fence' ? opening(first.text) : undefined;
    if (!first || !open) continue;
    const content: string[] = [];
    for (let line = lines[++index]; line?.kind === 'code'; line = lines[++index]) {
      content.push(dedent(line.text, open.indent));
    }
    const closed = lines[index]?.kind === 'fence';
    const line = first.number;
    const endLine = line + content.length + (closed ? 1 : 0);
    found.push({ info: open.info, content: content.join('\n'), line, endLine, closed });
  }
  return found;
}

/** An unclosed fence hides the rest of the file, which a reader must not pass over in silence. */
export function fenceProblems(source: Source): Problem[] {
  const message = 'This code fence is never closed, so everything below it is read as code.';
  return fences(source).flatMap(({ closed, line }) => (closed ? [] : [{ line, message }]));
}

/** Unclosed fences, and colour codes pasted from a terminal, which hide a heading or a bullet. */
export function structureProblems(lines: readonly Line[]): Problem[] {
  const message = 'This line starts with a terminal colour code. Remove the code.';
  const coloured = lines.filter(({ kind, text }) => kind === 'text' && text.startsWith('\x1b['));
  return [...coloured.map(({ number }) => ({ line: number, message })), ...fenceProblems(lines)];
}

/** Closes a fence that runs to the end, so that what is added after it is not code. */
export function closeOpenFence(text: string): string {
  const last = fences(text).at(-1);
  const open = last && !last.closed ? opening(text.split('\n')[last.line - 1] ?? '') : undefined;
  if (!open) return text;
  return `${text}${text.endsWith('\n') ? '' : '\n'}${' '.repeat(open.indent)}${open.marks}\n`;
}

/** A fence that is longer than any run of backticks in the content. No final newline. */
export function writeFence(content: string, info = ''): string {
  const marks = '`'.repeat(Math.max(longestTicks(content) + 1, 3));
  return `${marks}${info.replace(/[`\n]/g, '')}\n${content}\n${marks}`;
}

export function writeCodeSpan(text: string): string {
  const ticks = '`'.repeat(longestTicks(text) + 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + padding + text + padding + ticks;
}

/** Replaces `count` lines from the line numbered `first`. */
export function spliceLines(
  text: string,
  first: number,
  count: number,
  added: readonly string[],
): string {
  const last = first + count - 1;
  const { lines, escapeCopy } = escapeOpenComments(text, added, first, last);
  return [...lines.slice(0, first - 1), ...added.map(escapeCopy), ...lines.slice(last)].join('\n');
}

/**
 * The lines of a text in which `added` is to replace those from `first` to `last`. A `<!--` that
 * nothing closes is read as text, and an added `-->` would hide everything between the two, so the
 * `<!--` gets a backslash. `escapeCopy` does the same for a replaced line that is written again.
 */
export function escapeOpenComments(
  text: string,
  added: readonly string[],
  first: number,
  last: number,
): { lines: string[]; escapeCopy: (line: string) => string } {
  const lines = text.split('\n');
  const replaced = new Set<string>();
  const above = added.some((line) => line.includes('-->')) ? scanLines(text).slice(0, last) : [];
  for (const line of above) {
    if (line.kind !== 'text' || !COMMENT_START.test(line.text)) continue;
    lines[line.number - 1] = escapeText(line.text);
    if (line.number >= first) replaced.add(line.text);
  }
  return { lines, escapeCopy: (line) => (replaced.has(line) ? escapeText(line) : line) };
}

export function dedent(text: string, width: number): string {
  if (width > 0 && text.startsWith('\t')) return text.slice(1);
  return text.slice(Math.min(width, text.search(/[^ ]|$/)));
}

function longestTicks(text: string): number {
  return [...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length), 0);
}

function opening(text: string): { indent: number; marks: string; info: string } | undefined {
  const [, before, marks = '', info = ''] = OPENING.exec(text) ?? [];
  return before === undefined ? undefined : { indent: before.length, marks, info: info.trim() };
}

function closes(text: string, { indent, marks }: { indent: number; marks: string }): boolean {
  const written = text.trim();
  return (
    written.startsWith(marks) && /^(?:`+|~+)$/.test(written) && text.search(/\S/) <= indent + 3
  );
}
