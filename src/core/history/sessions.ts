import * as z from 'zod';
import { writeCsv } from '../../formats/exchange/csv';
import { slugOf } from '../../formats/words/slug';
import type { Context } from '../context';
import {
  listDiscarded,
  listSessions,
  sittingsOf,
  splitOf,
  withActivities,
  type Session,
} from '../sessions';
import { IDLE_LIMIT } from '../sessions/rules';
import { readRenames } from '../topics/renames';
import { dayTest, pageOf, pageSchema, rangeSchema } from './range';

export const sessionFilter = rangeSchema.extend({ topic: z.string().optional() });
export const sessionPage = sessionFilter.extend(pageSchema.shape);

export type ListedSession = ReturnType<typeof findSessions>['items'][number];

export function findSessions(context: Context, filter: z.output<typeof sessionPage>) {
  return pageOfSittings(context, selectSessions(context, filter), filter);
}

/** What can be brought back. */
export function findDiscarded(context: Context, page: z.output<typeof pageSchema>) {
  return pageOfSittings(context, listDiscarded(context), page);
}

export function sessionsAsCsv(context: Context, filter: z.output<typeof sessionFilter>) {
  const sessions = selectSessions(context, filter);
  const columns = [
    'id',
    'topic',
    'lesson',
    'day',
    'start',
    'end',
    'minutes',
    'validated',
    'note',
  ] as const;
  const rows = sessions.map((session) => [
    ...columns.map((column) => session[column] ?? null),
    withActivities(context, session)
      .activities.map(({ kind, detail }) => (detail ? `${kind}: ${detail}` : kind))
      .join('; '),
  ]);
  return { count: sessions.length, text: writeCsv([[...columns, 'activities'], ...rows]) };
}

/** A row for each sitting, the newest first. */
function pageOfSittings(context: Context, sessions: Session[], page: z.output<typeof pageSchema>) {
  const { total, items } = pageOf(sittingsOf(sessions).reverse(), page);
  const currentFolder = followFolders(context);
  const rows = items.map(({ parts, ...sitting }) => {
    const [{ topic, id, endedBy }] = parts;
    const validated = parts.every((part) => part.validated);
    const activeTimes = parts.map((part) => part.lastActive).sort();
    const lastActive = activeTimes.at(-1) ?? sitting.start;
    // A hook runs when the agent is closed, which may be hours after the study stopped.
    const isEndInDoubt = endedBy === 'hook' && !validated && isLongAfter(sitting.end, lastActive);
    return {
      ...sitting,
      ...{ topic, id, validated, lastActive },
      split: splitOf(parts.map((part) => ({ ...part, topic: currentFolder(part.topic) }))),
      activities: parts
        .flatMap((part) => withActivities(context, part).activities)
        .sort((a, b) => a.at.localeCompare(b.at)),
      files: [...new Set(parts.flatMap(({ files }) => files))],
      note: [...new Set(parts.flatMap(({ note }) => note || []))].join(' '),
      likelyEnd: isEndInDoubt ? lastActive : undefined,
    };
  });
  return { total, items: rows };
}

function selectSessions(context: Context, filter: z.output<typeof sessionFilter>): Session[] {
  const inRange = dayTest(context, filter);
  const currentFolder = followFolders(context);
  const { topic: wanted } = filter;
  const folders = wanted === undefined ? undefined : [wanted, slugOf(wanted)].map(currentFolder);
  return listSessions(context).filter(
    ({ day, topic }) => inRange(day) && (folders?.includes(currentFolder(topic)) ?? true),
  );
}

/** A session stays in the folder that it was written to, and is listed under its topic's present one. */
function followFolders(context: Context): (folder: string) => string {
  const folders = new Map([...readRenames(context)].map(([former, id]) => [former, slugOf(id)]));
  return (folder) => folders.get(folder) ?? folder;
}

function isLongAfter(end: string | null, lastActive: string): boolean {
  return end !== null && Date.parse(`${end}Z`) - Date.parse(`${lastActive}Z`) > IDLE_LIMIT;
}
