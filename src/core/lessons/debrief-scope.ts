import * as z from 'zod';
import { slugOf } from '../../formats/words/slug';
import { addDays, studyDay } from '../calendar';
import type { Context } from '../context';
import { defineEvent, readEvents } from '../events';
import { readTimer, RECENT_DAYS, sittingsOf, type Session } from '../sessions';
import { activeLesson, CURRENT, logKind } from './records';
import { lessonStudied } from './restarts';
import { sessionsSince } from './sessions';

/** One lesson's sittings of one day are debriefed together. Study with no lesson has no title. */
export const sittingSchema = z.object({ lesson: z.string().optional(), day: z.iso.date() });
export type DebriefScope = z.infer<typeof sittingSchema>;

/** A debrief was confirmed or skipped. The subject is the day and the lesson's slug. */
export const debriefed = defineEvent(
  'session.debriefed',
  z.object({ sessions: z.array(z.string()) }),
);

export const NO_LESSON = 'General study';

export function subjectOf({ lesson = NO_LESSON, day }: DebriefScope): string {
  return `${day}-${slugOf(lesson)}`;
}

/** Lesson sessions that closed with no debrief, the latest first. */
export function undebriefedSittings(context: Context): (DebriefScope & { minutes: number })[] {
  const since = addDays(studyDay(context), -RECENT_DAYS);
  const recent = sessionsSince(context, since).filter(({ lesson }) => lesson !== undefined);
  const sittings = new Map(
    recent.map(({ lesson, day }) => [subjectOf({ lesson, day }), { lesson, day }]),
  );
  return [...sittings.values()].reverse().flatMap((sitting) => {
    const sessions = undebriefedSessions(context, sitting, recent);
    const minutes = minutesOf(sessions);
    return minutes > 0 && !sessions.some(({ open }) => open) ? { ...sitting, minutes } : [];
  });
}

/**
 * What "End Session" is about: the open session, or one that closed by itself, or the active lesson.
 * While a lesson is active, another's closed session is left to its own row in Today.
 */
export function currentSitting(context: Context): DebriefScope | null {
  const open = sessionsSince(context, studyDay(context)).filter((session) => session.open);
  const timed = readTimer(context).session;
  const session =
    open.find(({ topic, id }) => topic === timed?.topic && id === timed.id) ??
    open.findLast(({ lesson }) => lesson !== undefined) ??
    open.at(-1);
  const lesson = activeLesson(context)?.title;
  const isWanted = (closed: DebriefScope) =>
    lesson === undefined ||
    lessonStudied(context, closed, undebriefedSessions(context, closed))?.path === CURRENT;
  const sitting = session ?? undebriefedSittings(context).find(isWanted);
  if (sitting) return { lesson: sitting.lesson, day: sitting.day };
  return lesson === undefined ? null : { lesson, day: studyDay(context) };
}

export function undebriefedSessions(
  context: Context,
  sitting: DebriefScope,
  among = sessionsSince(context, sitting.day),
): Session[] {
  const { lesson, day } = sitting;
  const logs = context.documents
    .records(logKind, { key: slugOf(lesson ?? NO_LESSON), fromDay: day, toDay: day })
    .map(({ value }) => value);
  const done = readEvents(context, debriefed, { subject: subjectOf(sitting) }).flatMap(
    (event) => event.sessions,
  );
  // Two topics can have a session of one id, so an id counts only where no event gives the key.
  const named = logs
    .flatMap(({ sessionIds }) => sessionIds)
    .filter((id) => !done.some((key) => key.endsWith(`/${id}`)));
  // A skill's log names no session, and stands for all that had ended that day.
  const hasSkillLog = logs.some(({ sessionIds }) => sessionIds.length === 0);
  const own = among.filter((session) => session.day === day && session.lesson === lesson);
  // Study with no lesson is never offered a debrief later, so it does not join the next one either.
  return (lesson === undefined ? latestOf(own) : own).filter(
    ({ id, key, open }) => open || !(hasSkillLog || named.includes(id) || done.includes(key)),
  );
}

export function minutesOf(sessions: Session[]): number {
  return sessions.reduce((sum, { minutes }) => sum + minutes, 0);
}

/** The last sitting, and any that was still going when it began. */
function latestOf(sessions: Session[]): Session[] {
  const sittings = sittingsOf(sessions);
  const last = sittings.at(-1);
  return sittings
    .filter((each) => each === last || each.end === null || each.end > (last?.start ?? ''))
    .flatMap(({ parts }) => parts);
}
