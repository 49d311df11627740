import * as z from 'zod';
import { writeCsv } from '../../formats/csv';
import { slugOf } from '../../formats/slug';
import type { Context } from '../context';
import { listSessions, withActivities, type Session } from '../sessions';
import { IDLE_LIMIT } from '../sessions/rules';
import { readRenames } from '../topics/renames';
import { dayTest, pageOf, pageSchema, rangeSchema } from './range';

export const sessionFilter = rangeSchema.extend({ topic: z.string().optional() });
export const sessionPage = sessionFilter.extend(pageSchema.shape);

export type ListedSession = ReturnType<typeof findSessions>['items'][number];

/** The newest first. */
export function findSessions(context: Context, filter: z.output<typeof sessionPage>) {
  const { total, items } = pageOf(selectSessions(context, filter).reverse(), filter);
  const currentFolder = followFolders(context);
  const folders = new Set(listSessions(context).map(({ topic }) => topic));
  const topics = [...new Set([...folders].map(currentFolder))].sort();
  return {
    total,
    topics,
    items: items.map((session) => ({
      ...withActivities(context, session),
      currentTopic: currentFolder(session.topic),
      likelyEnd: likelyEndOf(session),
    })),
  };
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

function selectSessions(context: Context, filter: z.output<typeof sessionFilter>): Session[] {
  const inRange = dayTest(context, filter);
  const currentFolder = followFolders(context);
  const folders =
    filter.topic === undefined
      ? undefined
      : [filter.topic, slugOf(filter.topic)].map(currentFolder);
  return listSessions(context).filter(
    ({ day, topic }) => inRange(day) && (folders?.includes(currentFolder(topic)) ?? true),
  );
}

/** A session stays in the folder that it was written to, and is listed under its topic's present one. */
function followFolders(context: Context): (folder: string) => string {
  const folders = new Map([...readRenames(context)].map(([former, id]) => [former, slugOf(id)]));
  return (folder) => folders.get(folder) ?? folder;
}

/** A hook runs when the agent is closed, which may be hours after the study stopped. */
function likelyEndOf({ endedBy, validated, end, lastActive }: Session): string | undefined {
  if (endedBy !== 'hook' || validated || end === null) return undefined;
  return Date.parse(`${end}Z`) - Date.parse(`${lastActive}Z`) > IDLE_LIMIT ? lastActive : undefined;
}
