import type { Lesson } from '../../formats/lesson';
import { slugOf } from '../../formats/slug';
import type { Context } from '../context';
import { listSessions, type Session } from '../sessions';
import { allLessons, folderOf } from './records';

/**
 * The sessions since a day, and any still open, oldest first. Another tool's session names no
 * lesson, and is given the one that was under way in its topic that day.
 */
export function sessionsSince(context: Context, fromDay: string): Session[] {
  return listSessions(context)
    .filter(({ day, open }) => day >= fromDay || open)
    .map((session) =>
      // Only Etude writes offsets, and it would have named the lesson if there had been one.
      session.lesson === undefined && !session.hasOffset
        ? { ...session, lesson: lessonUnderWay(context, session)?.title }
        : session,
    );
}

function lessonUnderWay(context: Context, { topic, day }: Session): Lesson | undefined {
  return allLessons(context)
    .map(({ value }) => value)
    .filter(
      ({ started, status, closed = '' }) =>
        started <= day && (status === 'in_progress' || day <= closed),
    )
    .findLast((lesson) => folderOf(lesson) === slugOf(topic));
}
