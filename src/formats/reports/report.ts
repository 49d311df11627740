import { DateTime } from 'luxon';
import { BEGINNING } from './period';
import { plainMarkdown } from '../markdown/plain-text';

/** A bullet's text, or its bold label and its text. */
export type Entry = string | readonly [string, string];

/** Each section's bullets, by its heading. A section with no list is left out. */
export type Sections = Record<string, Entry[] | undefined>;

export function writeReport(fromDay: string, toDay: string, sections: Sections): string {
  const blocks = Object.entries(sections).flatMap(([title, entries]) => {
    if (!entries) return [];
    return [`## ${title}`, entries.flatMap(entryLines).join('\n') || 'None.'];
  });
  return `# Learning Report — ${rangeText(fromDay, toDay)}\n\n${blocks.join('\n\n')}\n`;
}

function entryLines(entry: Entry): string[] {
  const [label, text] = typeof entry === 'string' ? ['', entry] : [`**${entry[0]}:** `, entry[1]];
  const [head, ...rest] = plainMarkdown(text).split('\n');
  return [`- ${label}${head}`, ...rest.map((line) => line && `  ${line}`)];
}

function rangeText(fromDay: string, toDay: string): string {
  const text = (day: string, format: string) =>
    DateTime.fromISO(day, { zone: 'UTC', locale: 'en-US' }).toFormat(format);
  if (fromDay === BEGINNING) return `up to ${text(toDay, 'LLL d, y')}`;
  const isSameYear = fromDay.slice(0, 4) === toDay.slice(0, 4);
  return `${text(fromDay, isSameYear ? 'LLL d' : 'LLL d, y')} to ${text(toDay, 'LLL d, y')}`;
}
