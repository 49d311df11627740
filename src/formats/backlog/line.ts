import { escapeLine, trimmed, unescapeLine, unwrap } from '../markdown';

export const DETAILS = ['gap', 'effort', 'style', 'repo'] as const;
export type BacklogDetails = Record<(typeof DETAILS)[number], string | null>;

/** What an item says, whether it is written as a line or as a block. */
export interface WrittenItem extends BacklogDetails {
  title: string;
  done: boolean;
  /** The date as written. */
  completed: string | null;
  /** Labelled parts that Etude does not know, as written. */
  others: string[];
}

export const NO_DETAILS = { gap: null, effort: null, style: null, repo: null, completed: null };

const SPECIAL = ':~*`(—–-';
const DASH = String.raw`(?:(?<!\\)[—–]|\s--?)\s{0,4}`;
const KNOWN = String.raw`(?:${DASH}|[|,;·]\s{0,4}|\s(?=\*\*))[*_]{0,2}(gap|effort|style|repo)[*_]{0,2} ?:(?:\*\*|__|[*_](?=\s))?`;
const UNKNOWN = String.raw`${DASH}(\*\*\p{L}[\p{L} ]{0,30}(?::\*\*|\*\*:))`;
const COMPLETED = String.raw`(?:${DASH}|(?<!\\)\(|(?<=~~)\s)[*_]{0,2}(completed)[*_:]{0,3}(?: on)?(?=\s{1,4}(?:\d|[a-z]{3,9}\.? \d)|\s?$)`;
const PENDING_LABEL = new RegExp(`${KNOWN}|${UNKNOWN}`, 'giu');
const DONE_LABEL = new RegExp(`${KNOWN}|${COMPLETED}|${UNKNOWN}`, 'giu');

/** `head` is what follows the box. */
export function readBacklogLine(head: string, done: boolean): WrittenItem {
  const strike = done ? /^~~.*?~~(?!~)/s.exec(head) : null;
  const struckEnd = strike?.[0].length ?? 0;
  // A strike through the whole line encloses the details too.
  const isWhollyStruck = struckEnd === head.length && /\*\*gap:/i.test(head);
  const text = isWhollyStruck ? head.slice(2, -2) : head;
  const labels = [...text.matchAll(done ? DONE_LABEL : PENDING_LABEL)].filter(
    ({ index }) => isWhollyStruck || index >= struckEnd,
  );
  const written = text.slice(0, labels[0]?.index).trim() || text;
  const unstruck = written === strike?.[0] ? written.slice(2, -2).trim() : written;
  const title = unescapeLine(unwrap(unstruck, ['~~', '**']), SPECIAL);
  const line: WrittenItem = { title, done, ...NO_DETAILS, others: [] };
  labels.forEach((label, index) => {
    const value = text.slice(label.index + label[0].length, labels[index + 1]?.index).trim();
    const name = label.slice(1).find(Boolean) ?? '';
    const detail = DETAILS.find((known) => known === name.toLowerCase());
    if (detail && line[detail] === null)
      line[detail] = unescapeLine(unwrap(value, ['`']), SPECIAL) || null;
    else if (name.toLowerCase() === 'completed')
      line.completed = value.replace(/^([^(]*)\)$/, '$1') || null;
    else line.others.push(`${detail ? `**${detail}:**` : name} ${value}`);
  });
  return line;
}

/** Escapes no more than it takes for the line to read back. */
export function writeBacklogLine(item: WrittenItem): string {
  const readsBack = (head: string) => {
    const read = readBacklogLine(head, item.done);
    const keys = ['title', ...DETAILS] as const;
    return keys.every((key) => (read[key] ?? '') === trimmed(item[key] ?? ''));
  };
  const lighter = ['', ':~*'].map((special) => render(item, special));
  return lighter.find(readsBack) ?? render(item, SPECIAL);
}

function render(item: WrittenItem, special: string): string {
  const escape = (text: string | null) => escapeLine(trimmed(text ?? ''), special);
  const title = item.done ? `~~${escape(item.title)}~~` : escape(item.title);
  const given = DETAILS.filter((key) => escape(item[key]));
  const details = given.map((key) => `**${key}:** ${escape(item[key])}`);
  const completed = item.done && item.completed ? [`completed ${item.completed}`] : [];
  return [title, ...details, ...completed, ...item.others].join(' — ');
}
