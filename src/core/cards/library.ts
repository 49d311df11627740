import { UserError } from '../../calls/errors';
import type { Card, LibraryItem, Question, Track } from '../../formats/library/types';
import { readLibraryItem } from '../../formats/library/read-item';
import type { Context, LibraryEntry } from '../context';
import { stored } from '../figures';
import { wholeFile, type Indexed } from '../document-kind';
import { withDistinctIds, withoutHash } from '../own-ids';

/** The user's own cards, exercises and tracks, with those that a model wrote or an import brought. */
export const ownItemKind = wholeFile(
  { name: 'own-item', version: 2, paths: /^cards\/(?!(.*\/)?readme\.md$).+\.md$/i },
  readLibraryItem,
  ({ id, topic }) => ({ key: id, topic }),
);

/** The user's own item wins over a built-in one with its id. */
export function findItem(context: Context, id: string): LibraryEntry | undefined {
  const own = [...new Set([id, withoutHash(id)])]
    .flatMap((key) => ownItems(context, key))
    .find(({ value }) => value.id === id);
  return own ? entryOf(own) : context.library.find(id);
}

/** The item that a file under `cards/` holds. */
export function ownItemAt(context: Context, path: string): LibraryItem | undefined {
  const [record] = context.documents.records(ownItemKind, { path });
  return record && ownItems(context, record.value.id).find((own) => own.path === path)?.value;
}

export function allItems(context: Context): LibraryEntry[] {
  const own = ownItems(context).map(entryOf).reverse();
  const entries = [...context.library.items(), ...own];
  return [...new Map(entries.map((entry) => [entry.item.id, entry])).values()];
}

export function allCards(context: Context): Card[] {
  return allItems(context).flatMap(({ item }) => (item.kind === 'card' ? [item] : []));
}

/** Start Lesson waits for these, so it is spared the reading of every card. */
const ownTracks = stored('own tracks', (context) =>
  ownItems(context)
    .map(({ value }) => (value.kind === 'track' ? value : { id: value.id, kind: value.kind }))
    .reverse(),
);

export function allTracks(context: Context): Track[] {
  const items = [...context.library.items().map(({ item }) => item), ...ownTracks(context)];
  const byId = new Map(items.map((item) => [item.id, item]));
  return [...byId.values()].filter((item) => item.kind === 'track');
}

export function requireItem<Kind extends LibraryItem['kind']>(
  context: Context,
  kind: Kind,
  id: string,
) {
  const item = findItem(context, id)?.item;
  if (item?.kind !== kind) throw new UserError(`There is no ${kind} with the id "${id}".`);
  return item as LibraryItem & { kind: Kind };
}

export function requireQuestion(card: Card, id: string): Question {
  const question = card.questions.find((each) => each.id === id);
  if (!question) throw new UserError(`The card "${card.title}" has no question "${id}".`);
  return question;
}

/** What events and schedules know a question by. */
export function questionKey(card: string, question: string): string {
  return `${card}#${question}`;
}

/** All of them, or those whose files spell the id `key`. */
function ownItems(context: Context, key?: string): Indexed<LibraryItem>[] {
  return withDistinctIds(context, context.documents.records(ownItemKind, { key }));
}

function entryOf({ path, value }: Indexed<LibraryItem>): LibraryEntry {
  return { item: value, source: 'own', file: path };
}
