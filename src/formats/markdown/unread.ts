import type { Line } from './lines';
import { bullets } from './lists';
import { findSections, headingOf, plainTitle, sections, type SectionName } from './sections';
import type { Problem } from '../files/parsed';

const ASIDE =
  /^(?:(?:entry|log)?(?:format|template)|about|howto(?:use|add)\w*|usage|instructions|legend|key|index|(?:tableof)?contents|statusdefinitions|格式|模板|目录)$/;

/** Whether a heading is over words about the file itself, such as its legend or a template. */
export function isAside(title: string): boolean {
  return ASIDE.test(plainTitle(title));
}

/** Words, as opposed to a heading, a rule, a comment, code or a placeholder in italics. */
export function hasContent(line: Line): boolean {
  if (line.kind !== 'text' || headingOf(line)) return false;
  return /[\p{L}\p{N}]/u.test(line.text) && !/^\s*[_*]\(?[^*_]{1,80}[_*]\s*$/.test(line.text);
}

/** Reports each table in a place where only a list is read. `what` is what its rows would be. */
export function tableProblems(lines: readonly Line[], what: string): Problem[] {
  const isRow = (line?: Line) => line?.kind === 'text' && /^\s*\|.*\|/.test(line.text);
  const message = `A table is not read. Write ${what} as a list.`;
  const firstRows = lines.filter((line, index) => isRow(line) && !isRow(lines[index - 1]));
  return firstRows.map(({ number }) => ({ line: number, message }));
}

/** Reports the lists under headings that are not in `names` as problems. */
export function unknownLists(lines: readonly Line[], names: readonly SectionName[]): Problem[] {
  const read = new Set(
    names.flatMap((name) => findSections(lines, name)).flatMap((section) => section.lines),
  );
  const titles = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    names.map((name) => [name].flat()[0] ?? ''),
  );
  return [...sections(lines, 1), ...sections(lines), ...sections(lines, 3)].flatMap((section) => {
    const next = section.lines.findIndex((line) => headingOf(line));
    const own = next < 0 ? section.lines : section.lines.slice(0, next);
    const unread = own.filter((line) => !read.has(line));
    if (isAside(section.title) || bullets(unread).length === 0) return [];
    const message = `The list under "${section.title}" is not read. Head it ${titles}.`;
    return { line: section.line, message };
  });
}
