import { UserError } from '../../calls/errors';
import { patchBlock } from './block';
import {
  BACKLOG,
  backlogEntries,
  isBacklogTitle,
  unreadInBacklog,
  type BacklogEntry,
} from './entries';
import { NO_DETAILS, writeBacklogLine, type BacklogDetails, type WrittenItem } from './line';
import {
  appendBlock,
  appendToSection,
  boxPrefix,
  closeOpenFence,
  structureProblems,
  indentLike,
  linesOf,
  scanLines,
  sections,
  spliceLines,
} from '../markdown';
import type { Parsed } from '../files/parsed';
import { readDate } from '../files/values';

export interface BacklogItem extends Omit<WrittenItem, 'others'> {
  /** Stays the same when items are reordered. It changes with the title. */
  key: string;
}

/** A detail that is left out stays as it is, and null removes it. */
export type BacklogChanges = Partial<BacklogDetails & { title: string }>;

export function readBacklog(text: string): Parsed<BacklogItem[]> {
  const lines = scanLines(text);
  const entries = backlogEntries(lines);
  const problems = [...structureProblems(lines), ...unreadInBacklog(lines, entries)];
  const value = entries.map(({ key, line, item }) => {
    const { title, done, gap, effort, style, repo } = item;
    const date = item.completed === null ? undefined : readDate(item.completed, line);
    problems.push(...(date?.problems ?? []));
    return { key, title, done, gap, effort, style, repo, completed: date?.value ?? null };
  });
  return { value, problems };
}

export function addBacklogItem(
  text: string | undefined,
  item: BacklogChanges & { title: string },
): string {
  const empty = { title: '', done: false, ...NO_DETAILS, others: [] };
  const lines = [`- [ ] ${writeBacklogLine(changed(empty, item))}`];
  const closed = closeOpenFence(text ?? '');
  const section = sections(closed).findLast(({ title }) => isBacklogTitle(title));
  const last = backlogEntries(scanLines(closed)).findLast(
    ({ line }) => !section || (line > section.line && line <= section.endLine),
  );
  if (last?.bullet) return spliceLines(closed, last.endLine + 1, 0, indentLike(last.bullet, lines));
  if (last && !section) return appendBlock(closed, [`## ${BACKLOG[0]}`, '', ...lines]);
  return appendToSection(closed, BACKLOG, lines);
}

export function editBacklogItem(text: string, key: string, changes: BacklogChanges): string {
  const entry = entryOf(text, key);
  return rewrite(text, entry, changed(entry.item, changes));
}

export function removeBacklogItem(text: string, key: string): string {
  return remove(text, entryOf(text, key));
}

/** Moves an item in front of another, or to the end. */
export function moveBacklogItem(text: string, key: string, beforeKey: string | undefined): string {
  const closed = closeOpenFence(text);
  const all = backlogEntries(scanLines(closed));
  const entry = entryOf(closed, key);
  const before = beforeKey === undefined ? undefined : entryOf(closed, beforeKey);
  const next = all.find(({ line }) => line > entry.line);
  if (beforeKey === key || next?.key === beforeKey) return text;
  const target = before ?? all.at(-1) ?? entry;
  const at = before ? before.line : target.endLine + 1;
  const moved = movedLines(closed, entry, target);
  // A list that follows a block needs a heading of its own, or it would be part of the block.
  const heading = !entry.bullet && before?.bullet ? ['', `## ${BACKLOG[0]}`] : [];
  const spaced = before ? [...moved, ...heading, ''] : ['', ...moved];
  const added = entry.bullet && target.bullet ? moved : spaced;
  if (at > entry.line) return remove(spliceLines(closed, at, 0, added), entry);
  return spliceLines(remove(closed, entry), at, 0, added);
}

/** The ticked line has the shape that the skills write, which has no room for the details. */
export function completeBacklogItem(text: string, key: string, date: string): string {
  const entry = entryOf(text, key);
  if (entry.item.done) return text;
  const kept = entry.bullet ? { ...entry.item, ...NO_DETAILS } : entry.item;
  return rewrite(text, entry, { ...kept, done: true, completed: date });
}

function entryOf(text: string, key: string): BacklogEntry {
  const entry = backlogEntries(scanLines(text)).find((candidate) => candidate.key === key);
  if (entry) return entry;
  throw new UserError('That item has changed or is no longer in the backlog.', 'no-backlog-item');
}

function changed(item: WrittenItem, changes: BacklogChanges): WrittenItem {
  const { title = item.title, gap = item.gap, effort = item.effort } = changes;
  const { style = item.style, repo = item.repo } = changes;
  if (title.trim() === '') throw new UserError('A backlog item needs a title.');
  return { ...item, title, gap, effort, style, repo };
}

function rewrite(text: string, entry: BacklogEntry, item: WrittenItem): string {
  if (JSON.stringify(item) === JSON.stringify(entry.item)) return text;
  const { bullet, line, endLine } = entry;
  if (bullet) {
    return spliceLines(text, line, 1, [boxPrefix(bullet, item.done) + writeBacklogLine(item)]);
  }
  const lines = scanLines(text).slice(line - 1, endLine);
  return spliceLines(text, line, lines.length, patchBlock(lines, entry.item, item));
}

function remove(text: string, { line, endLine, bullet }: BacklogEntry): string {
  const lines = text.split('\n');
  const takesGap = !bullet && lines[line - 2] === '' && lines[endLine] === '';
  return spliceLines(text, line, endLine - line + (takesGap ? 2 : 1), []);
}

function movedLines(text: string, entry: BacklogEntry, target: BacklogEntry): readonly string[] {
  const [first = '', ...nested] = linesOf(text.split('\n'), entry);
  const { bullet, item } = entry;
  if (!bullet) return [first, ...nested];
  const boxed = bullet.checked === null ? boxPrefix(bullet, item.done) + bullet.head : first;
  return indentLike(target.bullet, [boxed, ...nested], bullet);
}
