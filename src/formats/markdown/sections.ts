import { escapeLine, trimmed, unescapeLine, unwrap } from './escape';
import { scanLines, type Line, type Source } from './lines';

interface Heading {
  title: string;
  level: number;
}

export interface Section extends Heading {
  /** The heading's line. */
  line: number;
  /** The last line that is not blank; the heading's when the section is empty. */
  endLine: number;
  /** Everything below the heading, subsections included. */
  lines: readonly Line[];
}

/** A section's name, or its name followed by other names that it goes by. */
export type SectionName = string | readonly string[];

/** The sections of one heading level. Each runs to the next heading of that level or above. */
export function sections(source: Source, level = 2): Section[] {
  return allSections(scanLines(source)).filter((section) => section.level === level);
}

/** Forgives case, bold, emoji, a colon, a remark or second name after it, and another heading level. */
export function findSection(source: Source, name: SectionName): Section | undefined {
  return findSections(source, name)[0];
}

/** Every section of that name, since people and models repeat headings. */
export function findSections(source: Source, name: SectionName): Section[] {
  const lines = scanLines(source);
  const given = [name].flat();
  const names = given.map(plainTitle);
  // One word is too little to go by: "Reading list" is not "Reading".
  const phrases = given.filter((written) => written.includes(' ')).map(plainTitle);
  const isNamed = ({ title }: Section) => {
    if (names.includes(plainTitle(title))) return true;
    const remark = title.search(/\(| [—–-] |\/|: /);
    return remark >= 0 && names.includes(plainTitle(title.slice(0, remark)));
  };
  const all = allSections(lines);
  const exact = all.filter(isNamed);
  const startsLike = ({ title, level }: Section) =>
    level === 2 && phrases.some((phrase) => plainTitle(title).startsWith(phrase));
  const named = exact.length > 0 ? exact : all.filter(startsLike);
  for (const level of [2, 3, 1, 4, 5, 6]) {
    const found = named.filter((section) => section.level === level);
    if (found.length > 0) return found;
  }
  if (!lines.some((line, index) => labelOf(line, lines[index + 1]))) return [];
  return allSections(lines, (line, next) => headingOf(line) ?? labelOf(line, next)).filter(isNamed);
}

export function headingOf(line: Line): Heading | undefined {
  if (line.kind !== 'text') return undefined;
  const [, marks, rest = ''] = /^ {0,3}(#{2,6}(?!#)|#(?=\s))(.*)$/s.exec(line.text) ?? [];
  if (marks === undefined) return undefined;
  return { level: marks.length, title: rest.trim().replace(/\s#+$/, '').trim() };
}

/** A name that a user chose, as it is written after a heading's marks. */
export function headingText(name: string): string {
  const plain = escapeLine(trimmed(name));
  const isSafe = headingTitle(plain) === trimmed(name) && !/^#|\s#+$/.test(plain);
  return isSafe ? plain : escapeLine(trimmed(name), '#*');
}

/** The name in a section's title: the reverse of `headingText`. */
export function headingTitle(title: string): string {
  return unescapeLine(unwrap(title, ['**']), '#*');
}

/** The lines as written, without the blank ones at either end. */
export function joinLines(lines: readonly Line[]): string {
  const texts = lines.map(({ text }) => text);
  const first = texts.findIndex((text) => text.trim() !== '');
  return first < 0 ? '' : texts.slice(first).join('\n').trimEnd();
}

/** Letters and digits alone, for comparing names that people type. */
export function plainTitle(title: string): string {
  return title.toLowerCase().replace(/^\d+[.)]|[^\p{L}\p{N}]/gu, '');
}

/** A line that stands in for a heading: bold, ending in a colon, or underlined. */
function labelOf(line: Line, next?: Line): Heading | undefined {
  if (line.kind !== 'text' || line.text.length > 60) return undefined;
  const title = line.text.trimEnd();
  const isUnderlined = /^\p{L}/u.test(title) && /^(?:-{3,}|={3,})\s*$/.test(next?.text ?? '');
  const isLabel = /^(?:\*\*[^*]+\*\*:?|\p{L}[\p{L} ]*:)$/u.test(title);
  return isUnderlined || isLabel ? { level: 6, title } : undefined;
}

/** The sections of every level, each before those that it holds. */
export function allSections(
  lines: readonly Line[],
  readHeading: (line: Line, next?: Line) => Heading | undefined = headingOf,
): Section[] {
  const found: (Section & { lines: Line[] })[] = [];
  const open: typeof found = [];
  lines.forEach((line, index) => {
    const heading = readHeading(line, lines[index + 1]);
    while (heading && (open.at(-1)?.level ?? 0) >= heading.level) open.pop();
    for (const section of open) {
      section.lines.push(line);
      if (line.text.trim() !== '') section.endLine = line.number;
    }
    if (!heading) return;
    const section = { ...heading, line: line.number, endLine: line.number, lines: [] };
    found.push(section);
    open.push(section);
  });
  return found;
}
