import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { readLesson, type Lesson } from '../../formats/lessons/lesson';
import { readLog } from '../../formats/lessons/log';
import { freeName, slugOf } from '../../formats/words/slug';
import { isSameTitle } from '../backlog';
import type { Context } from '../context';
import { wholeFile, type Indexed } from '../document-kind';
import { defineEvent } from '../events';
import { remembered } from '../figures';

export const CURRENT = 'lessons/current.md';
export const ARCHIVE = 'lessons/archive/';

export const lessonKind = wholeFile(
  { name: 'lesson', version: 4, paths: /^lessons\/(current|archive\/[^/]+)\.md$/ },
  (text, path) => {
    const { value, problems } = readLesson(text);
    const isLesson = value.title !== '' || value.milestones.length > 0;
    return { value: isLesson ? asFiled(value, path) : undefined, problems };
  },
  (lesson) => ({ key: slugOf(lesson.title), topic: folderOf(lesson), day: lesson.closed }),
);

export const logKind = wholeFile(
  { name: 'log', version: 3, paths: /^logs\/\d{4}-\d\d-\d\d[^/]*\.md$/ },
  (text, path) => readLog(text, path.slice('logs/'.length)),
  (log) => ({ key: slugOf(log.lesson), day: log.date }),
);

/** The subject of these two is the lesson's key. */
export const milestoneTicked = defineEvent('milestone.ticked', z.object({ milestone: z.string() }));
export const struggleMarked = defineEvent(
  'milestone.struggled',
  z.object({ milestone: z.string() }),
);

export function activeLesson(context: Context): Lesson | undefined {
  const lesson = context.documents.records(lessonKind, { path: CURRENT })[0]?.value;
  return lesson?.status === 'in_progress' ? lesson : undefined;
}

export function requireActiveLesson(context: Context): Lesson {
  const lesson = activeLesson(context);
  if (!lesson) throw new UserError('No lesson is active.', 'no-lesson');
  return lesson;
}

/** Each lesson once, in the order of closing, with the one in `current.md` last. */
export const allLessons = remembered('lessons', ({ documents }): readonly Indexed<Lesson>[] => {
  const lessons = documents.records(lessonKind).sort(byClosing);
  const latest = new Map(lessons.map((lesson) => [keyOf(lesson.value), lesson]));
  return lessons.filter((lesson) => !isCopy(lesson, latest.get(keyOf(lesson.value)) ?? lesson));
});

/** The latest first. A skill that stopped halfway through closing leaves one in `current.md`. */
export function closedLessons(context: Context): Indexed<Lesson>[] {
  return allLessons(context)
    .filter(({ value }) => value.status !== 'in_progress')
    .reverse();
}

/** Each start of that title, in the order of closing. */
export function lessonsTitled(context: Context, title: string): Indexed<Lesson>[] {
  return context.documents
    .records(lessonKind, { key: slugOf(title) })
    .filter(({ value }) => isSameTitle(value.title, title))
    .sort(byClosing);
}

/** Stays the same through postponing and resuming. It names the lesson's notes and events. */
export function keyOf(lesson: Pick<Lesson, 'started' | 'title' | 'attempt'>): string {
  return [lesson.started, slugOf(lesson.title), lesson.attempt].filter(Boolean).join('-');
}

/** The folder under `topics/` that holds the lesson's sessions and results. */
export function folderOf({ topicId, title }: Pick<Lesson, 'topicId' | 'title'>): string {
  return slugOf(topicId ?? title);
}

export function patchDocument(
  context: Context,
  path: string,
  change: (text: string) => string,
): void {
  context.documents.write(path, change(context.documents.read(path) ?? ''));
}

/** Writes `<name>.md`, or `<name>-2.md` and so on if that is taken, and gives the path. */
export function writeNewDocument({ documents }: Context, name: string, text: string): string {
  const path = `${freeName(name, (each) => documents.read(`${each}.md`) !== undefined)}.md`;
  documents.write(path, text);
  return path;
}

/** A lesson in the archive is closed, even if it was moved there with its header as it was. */
function asFiled(lesson: Lesson, path: string): Lesson {
  if (path === CURRENT) return lesson;
  const closed = lesson.closed ?? /\/(\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]))/.exec(path)?.[1];
  const { status, milestones } = lesson;
  if (status !== 'in_progress') return { ...lesson, closed };
  const isFinished = milestones.length > 0 && milestones.every(({ done }) => done);
  return { ...lesson, closed, status: isFinished ? 'completed' : 'postponed' };
}

/** With its ending left on, `name-2.md` would come before `name.md`. */
function byClosing(a: Indexed<Lesson>, b: Indexed<Lesson>): number {
  const rank = ({ path, value }: Indexed<Lesson>) =>
    `${path === CURRENT ? '9999' : (value.closed ?? '')} ${path.slice(0, -'.md'.length)}`;
  return Number(rank(a) > rank(b)) - Number(rank(a) < rank(b));
}

/**
 * A skill may resume or close a lesson by copying it. One that was postponed on the day it started
 * shares its key with a fresh start that day, so only `current.md` can stand in for it.
 */
function isCopy({ path, value }: Indexed<Lesson>, latest: Indexed<Lesson>): boolean {
  if (path === latest.path) return false;
  const { status, started, closed } = value;
  if (latest.path === CURRENT) return status === 'postponed' || status === latest.value.status;
  return status === 'postponed' && started !== '' && started !== closed;
}
