import { allItems, findItem } from '../cards/library';
import type { Context } from '../context';
import { activeLesson } from '../lessons/records';
import { examOf } from './progress';
import { listResults } from './results';
import { openSittings } from './sittings';

/** For the Today view: what was left halfway, or else the exam of a lesson whose milestones are done. */
export function nextAssessment(context: Context) {
  const open = openSittings(context).findLast(
    ({ kind, id }) => kind === 'quiz' || findItem(context, id)?.item.kind === 'track',
  );
  if (open) return { ...open, isBegun: true };
  const lesson = activeLesson(context);
  const exam = lesson?.milestones.every(({ done }) => done) ? examOf(context, lesson) : null;
  if (!exam || exam.result) return null;
  return { kind: 'exam' as const, id: exam.track, title: exam.title, isBegun: false };
}

/** The exercises and exams to choose from, each with its last score. */
export function listPractice(context: Context, kind: 'exercise' | 'exam') {
  const last = new Map(listResults(context, { kind }).map((result) => [result.name, result]));
  return allItems(context)
    .filter(({ item }) => item.kind === (kind === 'exam' ? 'track' : kind))
    .map(({ item: { id, title, topic, level, summary } }) => ({
      id,
      title,
      topic,
      level,
      summary,
      last: last.get(id) ?? null,
    }));
}
