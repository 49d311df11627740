import type { Activity } from '../../formats/sessions/sessions';
import { addDays, studyDay } from '../calendar';
import type { Context } from '../context';
import { remembered, stored } from '../figures';
import { describe, type Session, type TimedSession } from './describe';
import { filedUnder, findFiled, sessionTopics, type Filed } from './files';
import { sittingsOf, type Sitting } from './sittings';
import { readTiming } from './timing';
import { noTracking, readTracking, sessionKey } from './tracking';

export type DetailedSession = Session & { activities: Activity[] };

/** How far back Today looks for a session to debrief. */
export const RECENT_DAYS = 14;

/** Oldest first, without the discarded. Callers must not change the sessions. */
export function listSessions(context: Context): Session[] {
  return kept(allSessions(context)).sort(byStart);
}

/** The sittings that began on a day or later, and any that is still open, oldest first. */
export function sittingsSince(context: Context, fromDay: string): Sitting[] {
  const timed = timedKeys(context);
  const live = kept(liveSessions(context, timed));
  const recent = `${addDays(studyDay(context), -RECENT_DAYS).slice(0, 7)}-01`;
  const liveSittings = live.map(({ sitting }) => sitting);
  const settled =
    fromDay < recent
      ? settledSince(context, fromDay, timed, liveSittings)
      : settledLately(context, recent, timed, liveSittings);
  const sittings = sittingsOf([...settled, ...live].sort(byStart));
  return sittings.filter(({ day, open }) => day >= fromDay || open);
}

/** Stored, so that a start's rows in Today need not read every session. */
const settledLately = stored('recent sessions', settledSince);

/** The settled parts of the named sittings, and of those with a part on that day or later. */
function settledSince(context: Context, fromDay: string, timed: string[], sittings: string[]) {
  const sessions = kept(readSettled(context, timed));
  const recent = sessions.filter(({ day, open }) => day >= fromDay || open);
  const keys = new Set([...sittings, ...recent.map(({ sitting }) => sitting)]);
  return sessions.filter(({ sitting }) => keys.has(sitting));
}

/** Oldest first, each as it would be if it were brought back. */
export function listDiscarded(context: Context): Session[] {
  return allSessions(context)
    .flatMap(({ record, session }) => (record.discarded ? session : []))
    .sort(byStart);
}

/** This reads the topic's whole file, so ask it only of the sessions that are shown. */
export function withActivities(context: Context, session: Session): DetailedSession {
  return { ...session, activities: findFiled(context, session)?.activities ?? [] };
}

/**
 * The keys of the sessions that are being timed. These, and any that can be open, are live: they
 * also depend on the clock or on the latest signs. All others are settled.
 */
export function timedKeys(context: Context): string[] {
  return readTracking(context).sessions.map(({ key }) => key);
}

export const readSettled = remembered('sessions', (context, timed: string[]) =>
  digestsOf(context, timed).flatMap(({ settled }) => settled),
);

const liveTopics = stored('live topics', (context, timed: string[]) =>
  digestsOf(context, timed).flatMap(({ topic, hasLive }) => (hasLive ? topic : [])),
);

export function liveSessions(context: Context, timed: string[]): TimedSession[] {
  return liveTopics(context, timed).flatMap((topic) => {
    const timing = readTiming(context);
    const live = filedUnder(context, topic).filter((filed) => isLive(filed, timed));
    return live.map((filed) => describe(timing, filed));
  });
}

function digestsOf(context: Context, timed: string[]) {
  return sessionTopics(context).map((topic) => {
    const timedInTopic = timed.filter((key) => key.startsWith(sessionKey(topic, '')));
    return digestOf(context, topic, timedInTopic);
  });
}

/** Stored, so that a start reads the lines of no topic that has not changed. */
const digestOf = stored(
  (topic) => `sessions ${topic}`,
  (context, topic: string, timed: string[]) => {
    const timing = readTiming(context, 0, noTracking());
    const all = filedUnder(context, topic);
    const settled = all.flatMap((filed) => (isLive(filed, timed) ? [] : describe(timing, filed)));
    return { topic, settled, hasLive: settled.length < all.length };
  },
);

function isLive({ canBeOpen, key }: Filed, timed: string[]): boolean {
  return canBeOpen || timed.includes(key);
}

function kept(sessions: readonly TimedSession[]): Session[] {
  return sessions.flatMap(({ record, session }) => (record.discarded ? [] : session));
}

function allSessions(context: Context) {
  const timed = timedKeys(context);
  return [...readSettled(context, timed), ...liveSessions(context, timed)];
}

function byStart(a: Session, b: Session): number {
  if (a.start !== b.start) return a.start < b.start ? -1 : 1;
  return a.key.localeCompare(b.key);
}
