import { slugOf } from '../../formats/words/slug';
import { addDays, byDay, studyDay } from '../calendar';
import { stored } from '../figures';
import { lessonKind, logKind } from '../lessons/records';
import { listChecks } from './checks';
import { reviewables, wasRecalled } from './reviewed';
import { headline, RECENT_DAYS } from './themes';
import { Wordings } from './wording';

export interface Fuzzy {
  text: string;
  lesson: string;
  day: string;
  topicId?: string;
}

/**
 * What each lesson last left fuzzy, the latest first. An entry goes once it was answered unaided
 * on a later day, or a lesson was started to revisit it.
 */
export const listFuzzy = stored('fuzzy', (context): Fuzzy[] => {
  const fromDay = addDays(studyDay(context), -RECENT_DAYS);
  const lessons = context.documents.records(lessonKind).map(({ value }) => value);
  const logs = context.documents
    .records(logKind, { fromDay })
    // A day's first log has no number in its name, and would come after the second.
    .sort((a, b) => a.path.length - b.path.length)
    .map(({ value }) => ({ ...value, title: value.lesson, day: value.date }));
  const closed = lessons.flatMap(({ closed: day, ...lesson }) => (day ? { ...lesson, day } : []));
  const latest = new Map(
    [...logs, ...closed].sort(byDay).map((each) => [slugOf(each.title), each]),
  );

  const wordings = new Wordings<Fuzzy>();
  const open = new Set<Fuzzy>();
  for (const last of [...latest.values()].sort(byDay).reverse()) {
    if ('status' in last && last.status === 'abandoned') continue;
    for (const text of last.stillFuzzy.map(headline)) {
      if (wordings.find(text)) continue;
      const entry = { text, lesson: last.title, day: last.day, topicId: last.topicId };
      wordings.add(text, entry);
      open.add(entry);
    }
  }
  if (open.size === 0) return [];

  const started = new Map(lessons.map(({ title, started }) => [title, started]));
  for (const entry of open) {
    if ((started.get(revisitTitle(entry.text)) ?? '') >= entry.day) open.delete(entry);
  }
  for (const { title, day, outcome } of listChecks(context)) {
    const entry = outcome === 'unaided' ? wordings.find(title) : undefined;
    if (entry && day > entry.day) open.delete(entry);
  }
  for (const card of reviewables(context).values()) {
    const entry = wordings.find(card.title);
    if (entry && open.has(entry) && wasRecalled(context, card, entry.day)) open.delete(entry);
  }
  return [...open];
});

export function revisitTitle(text: string): string {
  return `Revisit: ${text}`;
}
