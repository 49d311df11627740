import * as z from 'zod';
import { UserError } from '../../calls/errors';
import {
  addBacklogItem,
  completeBacklogItem,
  editBacklogItem,
  moveBacklogItem,
  readBacklog,
  removeBacklogItem,
  type BacklogChanges,
  type BacklogItem,
} from '../../formats/backlog/backlog';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import type { DocumentKind } from '../document-kind';
import { nothing, optionalLine, requiredLine } from '../inputs';
import { applyReversal, reversibly, reversalSchema } from '../reversal';
import { command, query } from '../use-case';

const PATH = 'backlog.md';

export const backlogKind: DocumentKind<BacklogItem> = {
  name: 'backlog',
  version: 2,
  paths: /^backlog\.md$/,
  index(text) {
    const { value, problems } = readBacklog(text);
    return { value: value.map((item) => ({ value: item })), problems };
  },
};

const detail = optionalLine.transform((text) => text || null).nullish();
const details = { gap: detail, effort: detail, style: detail, repo: detail };
const key = z.string();

export const kinds = [backlogKind];

export const useCases = {
  list: query(nothing, listBacklog),

  add: command(z.object({ title: requiredLine('The title'), ...details }), (context, item) => {
    const known = findPending(context, item.title);
    if (known) throw new UserError(`"${known.title}" is already on your backlog.`);
    return addToBacklog(context, item);
  }),

  /** The pending item of that title, if there is one. */
  find: query(
    z.object({ title: optionalLine }),
    (context, { title }) => findPending(context, title) ?? null,
  ),

  edit: command(
    z.object({ key, title: requiredLine('The title').optional(), ...details }),
    (context, { key, ...changes }) => patch(context, (text) => editBacklogItem(text, key, changes)),
  ),

  /** Puts an item in front of `before`, or last. */
  move: command(z.object({ key, before: key.optional() }), (context, { key, before }) =>
    patch(context, (text) => moveBacklogItem(text, key, before)),
  ),

  remove: command(z.object({ key }), (context, { key }) =>
    reversibly(context, PATH, () => patch(context, (text) => removeBacklogItem(text, key))),
  ),

  undoRemove: command(reversalSchema, (context, reversal) =>
    applyReversal(context, PATH, reversal),
  ),
};

export function listBacklog(context: Context): BacklogItem[] {
  return context.documents.records(backlogKind, { path: PATH }).map(({ value }) => value);
}

export function findPending(context: Context, title: string): BacklogItem | undefined {
  return listBacklog(context).find((item) => !item.done && isSameTitle(item.title, title));
}

/** Details that are not given get the values that other tools expect every line to have. */
export function addToBacklog(
  context: Context,
  item: BacklogChanges & { title: string },
): BacklogItem {
  const before = new Set(listBacklog(context).map(({ key }) => key));
  const filled = {
    ...item,
    gap: item.gap ?? 'general',
    effort: item.effort ?? '1 session',
    style: item.style ?? (item.repo ? 'hands-on' : 'reading'),
  };
  patch(context, (text) => addBacklogItem(text, filled));
  const added = listBacklog(context).findLast(({ key }) => !before.has(key));
  if (!added) throw new UserError(`"${item.title}" cannot be the title of a backlog item.`);
  return added;
}

/** Ticks the line for a completed lesson, if it has one. */
export function completeInBacklog(context: Context, title: string): void {
  const item = findPending(context, title);
  if (item) patch(context, (text) => completeBacklogItem(text, item.key, studyDay(context)));
}

export function isSameTitle(first: string, second: string): boolean {
  const plain = (title: string) => title.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
  return plain(first) === plain(second);
}

function patch(context: Context, change: (text: string) => string): void {
  context.documents.write(PATH, change(context.documents.read(PATH) ?? ''));
}
