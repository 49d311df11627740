import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { setMilestoneDone, setMilestones, type Lesson } from '../../formats/lessons/lesson';
import { studyDay } from '../calendar';
import { findItem } from '../cards/library';
import { markRead } from '../cards/studying';
import type { Context } from '../context';
import { readEvents, recordEvent, undoEvent } from '../events';
import { requiredLine } from '../inputs';
import { logUnit, syncStatus } from '../practice/progress';
import { moveNotes } from './notes';
import {
  CURRENT,
  folderOf,
  keyOf,
  milestoneTicked,
  patchDocument,
  requireActiveLesson,
  struggleMarked,
} from './records';
import { milestoneFor, stepsOf } from './steps';

/** The title is checked too, since the file may have changed since the caller read it. */
export const milestoneName = z.object({ index: z.number().int().min(0), title: z.string() });
export type MilestoneName = z.infer<typeof milestoneName>;

export const planSchema = z
  .array(z.object({ title: requiredLine('A milestone'), from: milestoneName.optional() }))
  .min(1, 'A plan needs at least one milestone')
  .max(200);

export function indexOfMilestone(lesson: Lesson, { index, title }: MilestoneName): number {
  if (lesson.milestones[index]?.title === title) return index;
  const found = lesson.milestones.findIndex((milestone) => milestone.title === title);
  if (found < 0) throw new UserError(`The lesson no longer has the milestone "${title}".`);
  return found;
}

export function tickMilestone(context: Context, name: MilestoneName & { done: boolean }): void {
  const lesson = requireActiveLesson(context);
  const index = indexOfMilestone(lesson, name);
  if (lesson.milestones[index]?.done === name.done) return;
  patchDocument(context, CURRENT, (text) => setMilestoneDone(text, index, name.done));
  syncStatus(context, requireActiveLesson(context));
  if (!name.done) return;
  logUnit(context, folderOf(lesson), name.title);
  recordEvent(context, milestoneTicked, { subject: keyOf(lesson), milestone: name.title });
  const step = stepsOf(context, lesson)[index];
  if (step?.kind === 'card') markRead(context, step.id);
}

/** Replaces the milestones. One that names where it came `from` keeps its tick, card and notes. */
export function replan(context: Context, plan: z.infer<typeof planSchema>): void {
  const lesson = requireActiveLesson(context);
  const steps = stepsOf(context, lesson);
  const milestones = plan.map(({ title, from: name }) => {
    if (!name) return { title, done: false };
    const from = indexOfMilestone(lesson, name);
    const old = lesson.milestones[from];
    // A renamed step can no longer be found in its track by title.
    const entry = title !== name.title && findItem(context, steps[from]?.id ?? '');
    const link = old?.link ?? (entry ? milestoneFor(entry).link : undefined);
    return { title, done: old?.done ?? false, link, from };
  });
  patchDocument(context, CURRENT, (text) => setMilestones(text, milestones));
  syncStatus(context, requireActiveLesson(context));
  const titles = plan.flatMap(({ title, from }) => (from ? { from: from.title, to: title } : []));
  moveNotes(context, lesson, titles);
}

/** The marks made today. Those of earlier sessions are history, and stay. */
export function strugglesToday(context: Context, lesson: Lesson) {
  return readEvents(context, struggleMarked, {
    subject: keyOf(lesson),
    fromDay: studyDay(context),
  });
}

export function markStruggle(context: Context, name: MilestoneName & { struggled: boolean }): void {
  const lesson = requireActiveLesson(context);
  indexOfMilestone(lesson, name);
  const marks = strugglesToday(context, lesson).filter(({ milestone }) => milestone === name.title);
  if (!name.struggled) marks.forEach(({ id }) => undoEvent(context, id));
  else if (marks.length === 0) {
    recordEvent(context, struggleMarked, { subject: keyOf(lesson), milestone: name.title });
  }
}
