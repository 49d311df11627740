import { readBlock } from './block';
import { DETAILS, readBacklogLine, type WrittenItem } from './line';
import { isFiller } from '../markdown/filler';
import {
  allSections,
  hasContent,
  isAside,
  plainTitle,
  sections,
  tableProblems,
  tasks,
  type Bullet,
  type Line,
  type LineRange,
} from '../markdown';
import type { Problem } from '../files/parsed';
import { shortHash, slugOf } from '../words/slug';

/** An item, written as a bullet or as a `## title` block, with the lines that move when it does. */
export interface BacklogEntry extends LineRange {
  key: string;
  item: WrittenItem;
  /** Absent for a `## title` block. */
  bullet?: Bullet;
}

type Unkeyed = Omit<BacklogEntry, 'key'>;

export const BACKLOG = ['Backlog', 'Learning Backlog'];
const REMARKS = /^(?:notes?|resources|references|links|rules)$/;

export function backlogEntries(lines: readonly Line[]): BacklogEntry[] {
  const headings = headingsOver(lines);
  const isUnder = (line: number, test: (title: string) => boolean) =>
    headings.get(line)?.some(test) ?? false;
  const listed = tasks(lines).flatMap((bullet): Unkeyed[] => {
    const { checked, head, line, endLine } = bullet;
    const done = checked ?? (isUnder(line, isFinished) || head.startsWith('~~'));
    const item = readBacklogLine(head, done);
    return item.title === '' ? [] : [{ item, bullet, line, endLine }];
  });
  const marked = new Set(listed.filter(isMarked).map(({ line }) => line));
  const blocks = blockEntries(lines, marked);
  const inBlocks = linesIn(blocks);
  const items = listed.filter(
    ({ line, item }) =>
      marked.has(line) || !(inBlocks.has(line) || isUnder(line, isRemarks) || isFiller(item.title)),
  );
  return withKeys([...items, ...blocks].sort((first, second) => first.line - second.line));
}

/** Reports tables, and sections whose text gave no item, as problems. */
export function unreadInBacklog(
  lines: readonly Line[],
  entries: readonly BacklogEntry[],
): Problem[] {
  const [headings, read] = [headingsOver(lines), linesIn(entries)];
  const unread = lines.filter(
    ({ number }) => !read.has(number) && !headings.get(number)?.some(isRemarks),
  );
  const fruitful = new Set(entries.flatMap(({ line }) => headings.get(line) ?? []));
  const tables = tableProblems(unread, 'the items');
  const firstLines = new Map<string, number>();
  for (const line of unread.toReversed()) {
    const title = headings.get(line.number)?.at(-1) ?? '';
    // Prose under the file's own title introduces the list, which may be empty.
    const isIntroduction = title === '' || isBacklogTitle(title) || fruitful.has(title);
    if (hasContent(line) && !isIntroduction && !isFiller(line.text))
      firstLines.set(title, line.number);
  }
  const message = 'No backlog item is read here. Write each as "- [ ] Title".';
  const prose = [...firstLines.values()].filter(
    (line) => !tables.some((table) => table.line === line),
  );
  return [...tables, ...prose.reverse().map((line) => ({ line, message }))];
}

export function isBacklogTitle(title: string): boolean {
  return BACKLOG.some((name) => plainTitle(name) === plainTitle(title));
}

/** A bullet with a box or a bold detail is an item wherever it stands. */
function isMarked({ bullet }: Unkeyed): boolean {
  return bullet?.checked !== null || /\s\*\*gap:\*\*/i.test(bullet.head);
}

/** A `###` heading is a block too, and then the `##` above it is only their group. */
function blockEntries(lines: readonly Line[], marked: ReadonlySet<number>): Unkeyed[] {
  const blocksAt = (level: number, ends: ReadonlySet<number>) =>
    sections(lines, level).flatMap((section) => {
      const firstItem = section.lines.findIndex(({ number }) => ends.has(number));
      const own = firstItem < 0 ? section.lines : section.lines.slice(0, firstItem);
      const item = isBacklogTitle(section.title) ? undefined : readBlock(section.title, own);
      const last = own.findLast(({ text }) => !/^(?:-{3,})?$/.test(text.trim()));
      return item && last ? [{ item, line: section.line, endLine: last.number }] : [];
    });
  const inner = blocksAt(3, marked);
  return [...inner, ...blocksAt(2, new Set([...marked, ...inner.map(({ line }) => line)]))];
}

/** For each line, the headings that it is under, outermost first, without the file's title. */
function headingsOver(lines: readonly Line[]): Map<number, string[]> {
  const headings = new Map<number, string[]>();
  for (const section of allSections(lines).filter(({ level }) => level > 1)) {
    const titles = [...(headings.get(section.line) ?? []), section.title];
    headings.set(section.line, titles);
    for (const { number } of section.lines) headings.set(number, titles);
  }
  return headings;
}

function isFinished(title: string): boolean {
  return /^(?:done|completed?|finished|learned)$/.test(plainTitle(title));
}

function isRemarks(title: string): boolean {
  return isAside(title) || REMARKS.test(plainTitle(title));
}

function linesIn(entries: readonly Unkeyed[]): Set<number> {
  const numbers = new Set<number>();
  for (const { line, endLine } of entries) for (let at = line; at <= endLine; at++) numbers.add(at);
  return numbers;
}

/** Items of one title are told apart by their details, and only exact twins by their order. */
function withKeys(entries: readonly Unkeyed[]): BacklogEntry[] {
  const titles = new Map<string, number>();
  for (const { item } of entries) titles.set(item.title, (titles.get(item.title) ?? 0) + 1);
  const seen = new Map<string, number>();
  return entries.map((entry) => {
    const { item, bullet } = entry;
    const details = [DETAILS.map((name) => item[name]), item.done, item.completed, bullet?.text];
    const identity = item.title + (titles.get(item.title) === 1 ? '' : JSON.stringify(details));
    const base = `${slugOf(item.title)}-${shortHash(identity)}`;
    const count = (seen.get(base) ?? 0) + 1;
    seen.set(base, count);
    return { ...entry, key: count === 1 ? base : `${base}-${count}` };
  });
}
