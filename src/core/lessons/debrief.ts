import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { appendSessionEntry } from '../../formats/lessons/session-log';
import { writeLog } from '../../formats/lessons/log';
import type { Context } from '../context';
import { recordEvent } from '../events';
import { entries, optionalLine } from '../inputs';
import { updateInsights } from '../insights/update';
import { endSession, keepQuiet, readTimer, settleSessions, takeUpLesson } from '../sessions';
import { draftDebrief } from './debrief-draft';
import {
  currentSitting,
  debriefed,
  minutesOf,
  NO_LESSON,
  sittingSchema,
  subjectOf,
  undebriefedSessions,
  type DebriefScope,
} from './debrief-scope';
import { closeActiveLesson } from './lifecycle';
import { milestoneName, tickMilestone } from './milestones';
import { patchDocument, requireActiveLesson, writeNewDocument } from './records';
import { lessonStudied } from './restarts';

export const debriefSchema = z.object({
  sitting: sittingSchema,
  /** Only when no session was timed. */
  minutes: z.number().int().min(0).max(1440).optional(),
  /** Milestones that the user ticked or cleared in the debrief. */
  ticks: z.array(milestoneName.extend({ done: z.boolean() })).default([]),
  workedOn: entries,
  keyLearnings: entries,
  struggledWith: entries,
  stillFuzzy: entries,
  nextSteps: entries,
  outcome: z.enum(['continue', 'completed', 'postponed', 'abandoned']).default('continue'),
  reason: optionalLine.optional(),
  gap: optionalLine.optional(),
});

/**
 * Ends the sitting's sessions, writes its log and Session Log entry, closes the lesson if asked,
 * and brings insights.md up to date.
 */
export function confirmDebrief(context: Context, debrief: z.infer<typeof debriefSchema>) {
  const { sitting, minutes = 0, ticks, outcome, reason, gap, ...lists } = debrief;
  const { day: date, lesson = NO_LESSON } = sitting;
  const touchesLesson = ticks.length > 0 || outcome !== 'continue';
  const { completed: before, isActive } = draftDebrief(context, sitting);
  if (touchesLesson && (requireActiveLesson(context).title !== sitting.lesson || !isActive)) {
    throw new UserError(`"${lesson}" is no longer the active lesson.`);
  }
  for (const tick of ticks) tickMilestone(context, tick);
  const found = lessonStudied(context, sitting, undebriefedSessions(context, sitting));
  const milestones = found?.value.milestones ?? [];
  const isNew = (title: string) =>
    before.includes(title) || ticks.some((tick) => tick.title === title);
  const completed = milestones.flatMap(({ title, done }) => (done && isNew(title) ? title : []));
  const sessions = closeSitting(context, sitting);
  const number = Math.max(0, ...(found?.value.sessionLog.map((entry) => entry.number) ?? [])) + 1;

  const text = writeLog({
    date,
    lesson,
    topicId: found?.value.topicId,
    milestone: completed.at(-1) ?? milestones.find(({ done }) => !done)?.title ?? '',
    sessionNumber: number,
    minutes: sessions.length > 0 ? minutesOf(sessions) : minutes,
    sessionIds: [...new Set(sessions.map(({ id }) => id))],
    ...lists,
  });
  const log = writeNewDocument(context, `logs/${date}`, text);
  const entry = {
    number,
    date,
    completed: completed.join('; '),
    struggled: lists.struggledWith.join('; '),
    next: lists.nextSteps.join('; '),
  };
  if (found) patchDocument(context, found.path, (old) => appendSessionEntry(old, entry));
  const archive =
    outcome === 'continue'
      ? undefined
      : closeActiveLesson(context, { status: outcome, reason, gap, keyLearnings: [] });
  return { log, archive, recurring: updateInsights(context, { log, lesson }) };
}

/** "End Session": stops the timer, and says what there is to debrief. */
export function endSitting(context: Context, { isOnLesson }: { isOnLesson: boolean }) {
  // Ending from the lesson is a use of it, however little its page was touched.
  if (isOnLesson && readTimer(context).session) takeUpLesson(context);
  const sitting = currentSitting(context);
  if (sitting) endSessions(context, sitting);
  return sitting;
}

/** Ends the sitting's open sessions, and marks all of them as needing no further debrief. */
export function closeSitting(context: Context, sitting: DebriefScope) {
  const sessions = endSessions(context, sitting);
  if (sessions.length > 0) keepQuiet(context);
  recordEvent(context, debriefed, {
    subject: subjectOf(sitting),
    sessions: sessions.map(({ key }) => key),
  });
  return sessions;
}

function endSessions(context: Context, sitting: DebriefScope) {
  settleSessions(context);
  return undebriefedSessions(context, sitting).map((session) =>
    endSession(context, session, { by: 'app' }),
  );
}
