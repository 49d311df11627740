import { patchHeader } from '../../src/formats/header/header';
import { closeLesson, writeNewLesson, type Lesson } from '../../src/formats/lessons/lesson';
import { appendSessionEntry } from '../../src/formats/lessons/session-log';

/** A lesson's file, written in the steps that the product takes: start, debriefs and closing. */
export function lessonFile(lesson: Lesson): string {
  const { status, closed = '', gapAddressed, sessionLog } = lesson;
  const started = patchHeader(writeNewLesson(lesson), { gap_addressed: gapAddressed });
  const text = sessionLog.reduce(appendSessionEntry, started);
  return status === 'in_progress' ? text : closeLesson(text, { ...lesson, status, closed });
}
