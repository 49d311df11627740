import {
  appendToSection,
  bulletLines,
  entries,
  plainTitle,
  sections,
  trimmed,
  type Line,
} from '../markdown';
import { isFiller } from '../markdown/filler';
import type { Parsed, Problem } from '../files/parsed';
import { readDate } from '../files/values';

/** What the file does not say is empty text. */
export interface SessionEntry {
  number: number;
  date: string;
  completed: string;
  struggled: string;
  next: string;
}

export const SESSION_LOG = ['Session Log', 'Sessions', 'Session Logs'];

const HEADING = /^[*_]{0,2}session ?#?(\d{1,6})(?!\d)[\s*_:,(|—–-]*(.*)$/is;
const LABEL = /^[*_]{0,2}([a-z ]{1,20})[*_]{0,2}(?::[*_]{0,2}(?=\s|$)|:| [—–-] )/i;
const PARTS = {
  completed: ['completed', 'done'],
  struggled: ['struggledwith', 'struggled', 'struggles'],
  next: ['next', 'nextsteps', 'nextstep', 'nextup', 'nextsession'],
};

export function readSessionLog(lines: readonly Line[]): Parsed<SessionEntry[]> {
  const problems: Problem[] = [];
  const headed = [2, 3, 4].flatMap((level) => sections(lines, level));
  const value = headed
    .sort((first, second) => first.line - second.line)
    .flatMap((section) => {
      const [, number, rest = ''] = HEADING.exec(section.title) ?? [];
      if (number === undefined) return [];
      const written = /\d{4}-\d\d-\d\d/.exec(rest)?.[0] ?? rest.replace(/^([^(]*)\)$/, '$1');
      const date = /\d/.test(written) ? readDate(written, section.line) : undefined;
      problems.push(...(date?.problems ?? []));
      return [{ number: Number(number), date: date?.value ?? '', ...readParts(section.lines) }];
    });
  return { value, problems };
}

export function appendSessionEntry(text: string, entry: SessionEntry): string {
  const part = (label: string, value: string) => bulletLines(`${label}: ${trimmed(value) || '—'}`);
  return appendToSection(text, SESSION_LOG, [
    `### Session ${entry.number}${entry.date && ` — ${entry.date}`}`,
    ...part('Completed', entry.completed),
    ...part('Struggled with', entry.struggled),
    ...part('Next', entry.next),
  ]);
}

function readParts(lines: readonly Line[]): Record<keyof typeof PARTS, string> {
  // Labelled lines with no bullet would otherwise run together as one paragraph.
  const bulleted = lines.map((line) =>
    line.kind === 'text' && /^\S/.test(line.text) && LABEL.test(line.text)
      ? { ...line, text: `- ${line.text}` }
      : line,
  );
  const labelled = entries(bulleted).map(({ text }) => {
    const [label = '', name = ''] = LABEL.exec(text) ?? [];
    const rest = text.slice(label.length);
    const isList = /^ *\n[-*] /.test(rest);
    const written = rest.trim();
    const value = isList ? written.slice(2).replace(/\n[-*] /g, '; ') : written;
    return { name: plainTitle(name), value };
  });
  const part = (names: string[]) =>
    labelled
      .flatMap(({ name, value }) => (names.includes(name) && !isFiller(value) ? [value] : []))
      .join('; ');
  return {
    completed: part(PARTS.completed),
    struggled: part(PARTS.struggled),
    next: part(PARTS.next),
  };
}
