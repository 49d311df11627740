import * as z from 'zod';
import type { Lesson } from '../../formats/lesson';
import { slugOf } from '../../formats/slug';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import type { Indexed } from '../document-kind';
import { defineEvent, readEvents, recordEvent } from '../events';
import type { Session } from '../sessions';
import { lessonsTitled } from './records';
import { sessionsSince } from './sessions';

/**
 * A title was started again on the day that it was closed, so days cannot tell whose sessions are
 * whose. The subject is its slug, and `sessions` belong to the lesson in `archive`.
 */
export const lessonRestarted = defineEvent(
  'lesson.restarted',
  z.object({ archive: z.string(), sessions: z.array(z.string()) }),
);

/** Call it before the new lesson is written. */
export function noteRestart(context: Context, title: string): void {
  const today = studyDay(context);
  const earlier = lessonsTitled(context, title).at(-1);
  if (earlier?.value.closed !== today) return;
  const sessions = sessionsSince(context, today)
    .filter(({ lesson }) => lesson === earlier.value.title)
    .map(({ key }) => key);
  if (sessions.length === 0) return;
  recordEvent(context, lessonRestarted, {
    subject: slugOf(title),
    archive: earlier.path,
    sessions,
  });
}

/** Of the lessons with a title, the one that these sessions of one day were for. */
export function lessonStudied(
  context: Context,
  { lesson: title, day }: { lesson?: string; day: string },
  sessions: Session[],
): Indexed<Lesson> | undefined {
  if (title === undefined) return undefined;
  const lessons = lessonsTitled(context, title);
  const restart = readEvents(context, lessonRestarted, { subject: slugOf(title) }).find(
    (event) => sessions.length > 0 && sessions.every(({ key }) => event.sessions.includes(key)),
  );
  const begun = lessons.filter(({ value }) => value.started <= day);
  const underWay = begun.filter(
    ({ value }) => value.status === 'in_progress' || day <= (value.closed ?? day),
  );
  return (
    lessons.find(({ path }) => path === restart?.archive) ??
    underWay.at(-1) ??
    begun.at(-1) ??
    lessons.at(-1)
  );
}
