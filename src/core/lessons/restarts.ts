import * as z from 'zod';
import type { Lesson } from '../../formats/lessons/lesson';
import { slugOf } from '../../formats/words/slug';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import type { Indexed } from '../document-kind';
import { defineEvent, readEvents, recordEvent } from '../events';
import { listResults, type Result } from '../practice/results';
import { readSitting, saveSitting } from '../practice/sittings';
import type { Session } from '../sessions';
import { allLessons, keyOf, lessonsTitled } from './records';
import { sessionsSince } from './sessions';

/**
 * A title was started again on the day that it was closed, so days cannot tell whose sessions are
 * whose. The subject is its slug, and `sessions` and the files in `exams` belong to the lesson in
 * `archive`.
 */
export const lessonRestarted = defineEvent(
  'lesson.restarted',
  z.object({
    archive: z.string(),
    sessions: z.array(z.string()),
    exams: z.array(z.string()).optional(),
  }),
);

/**
 * Lets a lesson start afresh, whatever was done in an earlier one. Call it before the lesson is
 * written. It gives the `attempt` that keeps its key apart from the others.
 */
export function noteRestart(context: Context, { title, track }: Pick<Lesson, 'title' | 'track'>) {
  const started = studyDay(context);
  const earlier = lessonsTitled(context, title).at(-1);
  if (earlier && track !== undefined) {
    // The answers of a finished exam stay in its feedback file. One that is under way goes on.
    const exam = { kind: 'exam', id: track, title: '' } as const;
    if (readSitting(context, exam)?.waiting.length === 0) saveSitting(context, exam, undefined);
  }
  if (earlier?.value.closed === started) {
    recordEvent(context, lessonRestarted, {
      subject: slugOf(title),
      archive: earlier.path,
      sessions: sessionsSince(context, started)
        .filter(({ lesson }) => lesson === earlier.value.title)
        .map(({ key }) => key),
      exams: listResults(context, { kind: 'exam', fromDay: started }).flatMap(
        ({ file }) => file ?? [],
      ),
    });
  }
  const taken = new Set(allLessons(context).map(({ value }) => keyOf(value)));
  let attempt: number | undefined;
  while (taken.has(keyOf({ started, title, attempt }))) attempt = (attempt ?? 1) + 1;
  return attempt;
}

/** The results of a lesson's exam since it began. */
export function examResults(context: Context, { title, started, track }: Lesson): Result[] {
  const fromDay = started || undefined;
  const before = readEvents(context, lessonRestarted, { subject: slugOf(title), fromDay }).flatMap(
    ({ exams = [] }) => exams,
  );
  return listResults(context, { kind: 'exam', name: track, fromDay }).filter(
    ({ file }) => !before.includes(file ?? ''),
  );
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
