import * as z from 'zod';
import type { Lesson } from '../../formats/lesson';
import { slugOf } from '../../formats/slug';
import { addDays, studyDay, studyDayOfWallTime } from '../calendar';
import { findItem, questionKey } from '../cards/library';
import { questionAnswered } from '../cards/studying';
import type { Context } from '../context';
import { defineEvent, readEvents, type Event, type EventKind } from '../events';
import { withActivities, type Session } from '../sessions';
import { gapOf } from './lifecycle';
import { activeLesson, CURRENT, keyOf, logKind, milestoneTicked, struggleMarked } from './records';
import { lessonStudied } from './restarts';
import { sessionsSince } from './sessions';

/** One lesson's sessions of one day are debriefed together. Study with no lesson has no title. */
export const sittingSchema = z.object({ lesson: z.string().optional(), day: z.iso.date() });
export type Sitting = z.infer<typeof sittingSchema>;

/** A debrief was confirmed or skipped. The subject is the day and the lesson's slug. */
export const debriefed = defineEvent(
  'session.debriefed',
  z.object({ sessions: z.array(z.string()) }),
);

export const NO_LESSON = 'General study';
const OFFERED_DAYS = 14;

export type DebriefDraft = ReturnType<typeof draftDebrief>;

export function subjectOf({ lesson = NO_LESSON, day }: Sitting): string {
  return `${day}-${slugOf(lesson)}`;
}

/** Lesson sessions that closed with no debrief, the latest first. */
export function undebriefedSittings(context: Context): (Sitting & { minutes: number })[] {
  const since = addDays(studyDay(context), -OFFERED_DAYS);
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
export function currentSitting(context: Context): Sitting | null {
  const open = sessionsSince(context, studyDay(context)).filter((session) => session.open);
  const session = open.findLast(({ lesson }) => lesson !== undefined) ?? open.at(-1);
  const lesson = activeLesson(context)?.title;
  const isWanted = (closed: Sitting) =>
    lesson === undefined ||
    lessonStudied(context, closed, undebriefedSessions(context, closed))?.path === CURRENT;
  const sitting = session ?? undebriefedSittings(context).find(isWanted);
  if (sitting) return { lesson: sitting.lesson, day: sitting.day };
  return lesson === undefined ? null : { lesson, day: studyDay(context) };
}

export function undebriefedSessions(
  context: Context,
  sitting: Sitting,
  among = sessionsSince(context, sitting.day),
): Session[] {
  const { lesson, day } = sitting;
  const logs = context.documents
    .records(logKind, { key: slugOf(lesson ?? NO_LESSON), fromDay: day, toDay: day })
    .map(({ value }) => value);
  const named = logs.flatMap(({ sessionIds }) => sessionIds);
  const skipped = readEvents(context, debriefed, { subject: subjectOf(sitting) }).flatMap(
    (event) => event.sessions,
  );
  // A skill's log names no session, and stands for all that had ended that day.
  const hasSkillLog = logs.some(({ sessionIds }) => sessionIds.length === 0);
  return among
    .filter((session) => session.day === day && session.lesson === lesson)
    .filter(
      ({ id, key, open }) => open || !(hasSkillLog || named.includes(id) || skipped.includes(key)),
    );
}

/** A debrief filled in from what happened. */
export function draftDebrief(context: Context, sitting: Sitting) {
  const sessions = undebriefedSessions(context, sitting);
  const found = lessonStudied(context, sitting, sessions);
  const lesson = found?.value;
  const during = <Data extends object>(kind: EventKind<Data>) =>
    eventsDuring(context, kind, sitting, sessions);
  const key = lesson && keyOf(lesson);
  const ofLesson = (events: Event<{ milestone: string }>[]) =>
    unique(events.filter(({ subject }) => subject === key).map(({ milestone }) => milestone));
  const completed = completedOf(lesson, ofLesson(during(milestoneTicked)));
  const cards = cardsAnswered(
    context,
    during(questionAnswered).filter(({ scope }) => scope === key),
  );
  const files = unique(sessions.flatMap((session) => session.files));
  const next = lesson?.milestones.find(({ done }) => !done)?.title;
  const missed = cards.filter(({ isMissed }) => isMissed);

  return {
    sitting,
    isTimed: sessions.length > 0,
    minutes: minutesOf(sessions),
    isActive: found?.path === CURRENT && lesson?.status === 'in_progress',
    milestones: lesson?.milestones ?? [],
    gap: (lesson && gapOf(context, lesson)) ?? '',
    completed,
    workedOn: [
      ...(lesson
        ? unique([...completed, ...cards.map(({ title }) => title)])
        : activitiesOf(context, sessions)),
      ...(files.length > 0 ? [`Files: ${files.join(', ')}`] : []),
    ],
    keyLearnings: cards.flatMap(({ summary, isMissed }) => (summary && !isMissed ? [summary] : [])),
    struggledWith: unique([
      ...ofLesson(during(struggleMarked)),
      ...cards.filter(({ wasEverWrong }) => wasEverWrong).map(({ title }) => title),
    ]),
    stillFuzzy: missed.map(({ title }) => title),
    nextSteps: next === undefined ? [] : [next],
  };
}

/** The events of the sitting's days since its last debrief. */
function eventsDuring<Data extends object>(
  context: Context,
  kind: EventKind<Data>,
  sitting: Sitting,
  sessions: Session[],
) {
  const ends = sessions.map(({ end }) =>
    end === null ? studyDay(context) : studyDayOfWallTime(context, end),
  );
  const toDay = [sitting.day, ...ends].sort().at(-1);
  const last = readEvents(context, debriefed, { subject: subjectOf(sitting) }).at(-1);
  const since = last ? Date.parse(last.at) : -Infinity;
  return readEvents(context, kind, { fromDay: sitting.day, toDay }).filter(
    ({ at }) => Date.parse(at) > since,
  );
}

/** Before the first debrief every tick is new, those made in the file too. */
function completedOf(lesson: Lesson | undefined, ticked: string[]): string[] {
  const isFirst = lesson?.sessionLog.length === 0;
  const done = lesson?.milestones.filter(
    ({ done, title }) => done && (isFirst || ticked.includes(title)),
  );
  return done?.map(({ title }) => title) ?? [];
}

/** A card's first question is asked before its explanation, so a miss there is no struggle. */
function cardsAnswered(context: Context, answers: Event<{ correct: boolean }>[]) {
  const cardOf = (subject: string) => subject.slice(0, subject.indexOf('#'));
  return unique(answers.map(({ subject }) => cardOf(subject))).flatMap((id) => {
    const card = findItem(context, id)?.item;
    if (card?.kind !== 'card') return [];
    const own = answers.filter(({ subject }) => cardOf(subject) === id);
    const later = own.filter(
      ({ subject }) => subject !== questionKey(id, card.questions[0]?.id ?? ''),
    );
    const telling = later.length > 0 ? later : own;
    const lastResults = new Map(telling.map(({ subject, correct }) => [subject, correct]));
    return {
      title: card.title,
      summary: card.summary,
      wasEverWrong: telling.some(({ correct }) => !correct),
      isMissed: [...lastResults.values()].includes(false),
    };
  });
}

function activitiesOf(context: Context, sessions: Session[]): string[] {
  const activities = sessions.flatMap((session) => withActivities(context, session).activities);
  return unique(activities.map(({ kind, detail }) => detail || kind));
}

function minutesOf(sessions: Session[]): number {
  return sessions.reduce((sum, { minutes }) => sum + minutes, 0);
}

function unique(values: string[]): string[] {
  return [...new Set(values)];
}
