import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { DEFAULT_SESSION_MINUTES } from '../../formats/learner/profile';
import {
  closeLesson,
  readLesson,
  reopenLesson,
  writeNewLesson,
  type Lesson,
} from '../../formats/lessons/lesson';
import { LESSON_STYLES } from '../../formats/lessons/styles';
import { slugOf } from '../../formats/words/slug';
import { completeInBacklog, findPending } from '../backlog';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import { entries, optionalLine, requiredLine } from '../inputs';
import { syncStatus } from '../practice/progress';
import { findProfile } from '../profile';
import { endSession, settleSessions } from '../sessions';
import { planFor, subjectSchema } from './planning';
import {
  activeLesson,
  ARCHIVE,
  CURRENT,
  lessonKind,
  logKind,
  requireActiveLesson,
  writeNewDocument,
} from './records';
import { noteRestart } from './restarts';
import { sessionsSince } from './sessions';

export const startSchema = subjectSchema.extend({
  style: z.enum(LESSON_STYLES).optional(),
  /** In place of the planned ones. */
  milestones: entries,
  projectPath: optionalLine.optional(),
  projectRepo: optionalLine.optional(),
});

export const closingSchema = z.object({
  status: z.enum(['completed', 'postponed', 'abandoned']),
  reason: optionalLine.optional(),
  gap: optionalLine.optional(),
  /** Besides those in the lesson's logs. */
  keyLearnings: entries,
  /** When left out, what the last log says. */
  stillFuzzy: z.array(requiredLine('An entry')).optional(),
});

export function startLesson(context: Context, wanted: z.infer<typeof startSchema>): void {
  const plan = planFor(context, wanted);
  const given = wanted.milestones.map((title) => ({ title, done: false }));
  makeRoom(context);
  const text = writeNewLesson({
    ...wanted,
    ...plan,
    style: wanted.style ?? plan.style,
    milestones: given.length > 0 ? given : plan.milestones,
    started: studyDay(context),
    attempt: noteRestart(context, plan),
    sessionMinutes: findProfile(context)?.sessionMinutes ?? DEFAULT_SESSION_MINUTES,
  });
  context.documents.write(CURRENT, text);
  syncStatus(context, readLesson(text).value);
}

/** Moves a closed lesson back to `current.md`, where it goes on from its first open milestone. */
export function resumeLesson(context: Context, { path }: { path: string }): void {
  const [record] = context.documents.records(lessonKind, { path });
  const text = context.documents.read(path);
  if (!record || text === undefined) throw new UserError(`There is no lesson at ${path}.`);
  if (path !== CURRENT) makeRoom(context);
  context.documents.write(CURRENT, reopenLesson(text));
  if (path !== CURRENT) context.documents.erase(path);
  syncStatus(context, requireActiveLesson(context));
}

/** Archives the active lesson, and returns where. */
export function closeActiveLesson(
  context: Context,
  closing: z.infer<typeof closingSchema>,
): string {
  const lesson = requireActiveLesson(context);
  const { status, reason } = closing;
  if (status === 'abandoned' && !reason)
    throw new UserError('Give a reason for abandoning the lesson.');
  const logs = context.documents
    .records(logKind, { key: slugOf(lesson.title), fromDay: lesson.started || undefined })
    .map(({ value }) => value)
    .sort((a, b) => a.date.localeCompare(b.date) || a.sessionNumber - b.sessionNumber);
  const text = closeLesson(context.documents.read(CURRENT) ?? '', {
    status,
    closed: studyDay(context),
    sessions: lesson.sessionLog.length,
    gapAddressed: closing.gap || gapOf(context, lesson),
    abandonedReason: reason,
    keyLearnings: [...logs, closing].flatMap(({ keyLearnings }) => keyLearnings),
    stillFuzzy: closing.stillFuzzy ?? logs.at(-1)?.stillFuzzy ?? [],
  });
  settleSessions(context);
  for (const session of sessionsSince(context, lesson.started)) {
    if (session.open && session.lesson === lesson.title)
      endSession(context, session, { by: 'app' });
  }
  if (status === 'completed') completeInBacklog(context, lesson.title);
  syncStatus(context, { ...lesson, status });
  return archive(context, text);
}

/** The gap that the backlog gives for the lesson, or else the profile's gap that it names. */
export function gapOf(context: Context, lesson: Lesson): string | undefined {
  const listed = lesson.gapAddressed ?? findPending(context, lesson.title)?.gap;
  if (listed && listed !== 'general') return listed;
  const subject = `-${slugOf(lesson.title)}-${slugOf(lesson.topicId ?? '')}-`;
  return findProfile(context)?.gaps.find((gap) => subject.includes(`-${slugOf(gap)}-`));
}

/** Whatever another tool left in `current.md` is archived before it is written over. */
function makeRoom(context: Context): void {
  const active = activeLesson(context);
  if (active) {
    const message = `"${active.title}" is still active. Complete, postpone or abandon it first.`;
    throw new UserError(message, 'lesson-active');
  }
  const text = context.documents.read(CURRENT) ?? '';
  const isArchived = context.documents
    .records(lessonKind, { key: slugOf(readLesson(text).value.title) })
    .some(({ path }) => path !== CURRENT && context.documents.read(path) === text);
  if (text.trim() !== '' && !isArchived) archive(context, text);
}

function archive(context: Context, text: string): string {
  const { title, closed = studyDay(context) } = readLesson(text).value;
  const path = writeNewDocument(context, `${ARCHIVE}${closed}-${slugOf(title)}`, text);
  context.documents.erase(CURRENT);
  return path;
}
