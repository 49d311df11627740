import * as z from 'zod';
import type { Lesson } from '../../formats/lessons/lesson';
import { LEVELS, type Card } from '../../formats/library/types';
import { slugOf } from '../../formats/words/slug';
import { byDay } from '../calendar';
import { findItem } from '../cards/library';
import { cardRead } from '../cards/studying';
import { listTaught, type TaughtCard } from '../coach/records';
import type { Context } from '../context';
import type { Indexed } from '../document-kind';
import { readEvents } from '../events';
import { remembered, stored } from '../figures';
import { allLessons } from '../lessons/records';
import { studiedChanges } from '../study/records';
import { followRenames } from '../topics/renames';
import { dayTest, pageOf, pageSchema, rangeSchema } from './range';

/** A card that was taught or read, a lesson, or a change that was studied. */
export interface Entry {
  kind: 'card' | 'lesson' | 'change';
  /** A card's id, a lesson's path, or a change's key. */
  id: string;
  title: string;
  day: string;
  /** A card's summary, or a lesson's state. */
  summary: string;
  topic?: string;
  category?: string;
  level?: string;
  project?: string;
  repository?: string;
  branch?: string;
  feedback?: TaughtCard['feedback'];
  /** Where a change is, if git can give it again. */
  target?: { folder: string; revision: string };
  starred: boolean;
  /** The user did not know the card, or is still fuzzy on part of the lesson. */
  toRevisit: boolean;
}

const FACETS = ['kind', 'topic', 'category', 'level', 'project', 'repository', 'branch'] as const;
export type Facet = (typeof FACETS)[number];

const text = z.string().optional();

export const entryFilter = rangeSchema.extend({
  ...pageSchema.shape,
  kind: z.enum(['card', 'lesson', 'change']).optional(),
  topic: text,
  category: text,
  level: text,
  project: text,
  repository: text,
  branch: text,
  starred: z.boolean().optional(),
  toRevisit: z.boolean().optional(),
  sort: z.enum(['day', 'title', 'topic', 'level', 'project']).default('day'),
  order: z.enum(['ascending', 'descending']).default('descending'),
});
type Filter = z.output<typeof entryFilter>;

export function findEntries(context: Context, filter: Filter) {
  const inRange = dayTest(context, filter);
  const asked = [...FACETS, 'starred', 'toRevisit'] as const;
  const keys = asked.filter((key) => filter[key] !== undefined);
  // The page knows a topic by its folder's name.
  const has = (entry: Entry, key: (typeof asked)[number]) =>
    entry[key] === filter[key] ||
    (key === 'topic' && entry.topic !== undefined && slugOf(entry.topic) === filter.topic);
  const found = sortedEntries(context, filter.sort).filter(
    (entry) => inRange(entry.day) && keys.every((key) => has(entry, key)),
  );
  return pageOf(filter.order === 'descending' ? found.reverse() : found, filter);
}

/** The values that each filter can take. */
export const listFacets = stored('facets', (context) => {
  const entries = entriesByDay(context);
  const valuesOf = (facet: Facet) =>
    [...new Set(entries.flatMap((entry) => entry[facet] ?? []))].sort();
  const facets = FACETS.map((facet) => [facet, valuesOf(facet)]);
  return Object.fromEntries(facets) as Record<Facet, string[]>;
});

const entriesByDay = remembered('entries', (context) => readEntries(context).sort(byDay));

const sortedEntries = remembered('sorted entries', (context, sort: Filter['sort']) => {
  if (sort === 'day') return entriesByDay(context);
  const collator = new Intl.Collator();
  const keyOf = (entry: Entry) =>
    sort === 'level'
      ? String(LEVELS.findIndex((level) => level === entry.level) + 1)
      : (entry[sort] ?? '');
  return entriesByDay(context).toSorted((a, b) => collator.compare(keyOf(a), keyOf(b)));
});

function readEntries(context: Context): Entry[] {
  const taught = listTaught(context).reverse();
  const taughtIds = new Set(taught.map(({ id }) => id));
  const read = readEvents(context, cardRead).flatMap(({ subject, day }) => {
    const item = taughtIds.has(subject) ? undefined : findItem(context, subject)?.item;
    return item?.kind === 'card' ? cardEntry({ ...item, day }) : [];
  });
  const current = followRenames(context);
  const lessons = allLessons(context).map(lessonEntry);
  const changes = studiedChanges(context).map(changeEntry);
  const entries = [...read, ...taught.map(cardEntry), ...lessons, ...changes];
  return entries.map((entry) => ({ ...entry, topic: entry.topic && current(entry.topic) }));
}

function cardEntry(card: TaughtCard | (Card & Partial<TaughtCard> & { day: string })): Entry {
  const { id, title, day, summary, topic, category, level, project, repository, branch } = card;
  const { feedback = null, starred = false } = card;
  const described = { id, title, day, summary, topic, category, level };
  const marks = { feedback, starred, toRevisit: feedback === 'dont_know' };
  return { kind: 'card', ...described, project, repository, branch, ...marks };
}

function lessonEntry({ path, value: lesson }: Indexed<Lesson>): Entry {
  const done = lesson.milestones.filter((milestone) => milestone.done).length;
  return {
    kind: 'lesson',
    id: path,
    title: lesson.title,
    day: lesson.closed ?? lesson.sessionLog.at(-1)?.date ?? lesson.started,
    summary: `${lesson.status.replace('_', ' ')}, ${done} of ${lesson.milestones.length} milestones`,
    topic: lesson.topicId,
    project: lesson.projectPath?.split(/[\\/]/).findLast(Boolean),
    repository: lesson.projectRepo,
    starred: false,
    toRevisit: lesson.stillFuzzy.length > 0,
  };
}

function changeEntry(studied: ReturnType<typeof studiedChanges>[number]): Entry {
  const { change: id, changeTitle: title, day, topic, project, branch, folder, revision } = studied;
  const { asked, right, summary, doubts } = studied;
  return {
    ...{ kind: 'change', id, title, day, topic, project, branch, starred: false },
    summary: [`${right} of ${asked} right.`, summary, doubts && `Unsure: ${doubts}`]
      .filter(Boolean)
      .join(' '),
    target: revision === undefined ? undefined : { folder, revision },
    toRevisit: Boolean(doubts),
  };
}
