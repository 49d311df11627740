import type { Activity } from '../../formats/sessions/sessions';
import type { Context } from '../context';
import { remembered, stored } from '../figures';
import { describe, type Session, type TimedSession } from './describe';
import { filedUnder, findFiled, sessionTopics, type Filed } from './files';
import { sittingsOf, type Sitting } from './sittings';
import { readTiming } from './timing';
import { noTracking, readTracking, sessionKey } from './tracking';

export type DetailedSession = Session & { activities: Activity[] };

/** Oldest first, without the discarded. Callers must not change the sessions. */
export function listSessions(context: Context): Session[] {
  return keptSessions(context).sort(byStart);
}

/** The sittings that began on a day or later, and any that is still open, oldest first. */
export function sittingsSince(context: Context, fromDay: string): Sitting[] {
  const isWanted = ({ day, open }: Session | Sitting) => day >= fromDay || open;
  const sessions = keptSessions(context);
  const keys = new Set(sessions.filter(isWanted).map(({ sitting }) => sitting));
  const parts = sessions.filter(({ sitting }) => keys.has(sitting));
  return sittingsOf(parts.sort(byStart)).filter(isWanted);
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

/** The settled sessions, and the topics that have others. */
export const readSettled = remembered('sessions', (context, timed: string[]) => {
  const digests = sessionTopics(context).map((topic) => {
    const timedInTopic = timed.filter((key) => key.startsWith(sessionKey(topic, '')));
    return digestOf(context, topic, timedInTopic);
  });
  return {
    sessions: digests.flatMap(({ settled }) => settled),
    liveTopics: digests.flatMap(({ topic, hasLive }) => (hasLive ? topic : [])),
  };
});

export function liveSessions(context: Context, timed: string[]): TimedSession[] {
  return readSettled(context, timed).liveTopics.flatMap((topic) => {
    const timing = readTiming(context);
    const live = filedUnder(context, topic).filter((filed) => isLive(filed, timed));
    return live.map((filed) => describe(timing, filed));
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

function keptSessions(context: Context): Session[] {
  return allSessions(context).flatMap(({ record, session }) => (record.discarded ? [] : session));
}

function allSessions(context: Context) {
  const timed = timedKeys(context);
  return [...readSettled(context, timed).sessions, ...liveSessions(context, timed)];
}

function byStart(a: Session, b: Session): number {
  if (a.start !== b.start) return a.start < b.start ? -1 : 1;
  return a.key.localeCompare(b.key);
}
