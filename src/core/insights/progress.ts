import { slugOf } from '../../formats/words/slug';
import { addDays, studyDay, weekStart } from '../calendar';
import { listCaptures, listOccurrences } from '../captures';
import type { Context } from '../context';
import { listResults } from '../practice/results';
import { listGaps } from './gaps';
import { groupBy, scopeOf, within, type Filter, type Scope } from './range';
import { bySitting, daysOf, minutesOf, readStudy, type Study } from './study';
import { readThemes } from './themes';
import { readTopics, type Topics } from './topics';
import { findWritten } from './written';

export type ProgressFigures = ReturnType<typeof readProgressFigures>;

const CALENDAR_WEEKS = 52;
const MOST_ERRORS = 8;

/** What the user did and how it went. */
export function readProgressFigures(context: Context, filter: Filter) {
  const scope = scopeOf(context, filter);
  const topics = readTopics(context);
  const study = readStudy(context, topics);
  const results = listResults(context).map(topics.filed);
  return {
    ...scope,
    ...timeFigures(study, topics, scope),
    results: results.filter(within(scope)),
    errors: recurringErrors(context, topics, scope),
    ...learnerFigures(context, scope.topic),
  };
}

function timeFigures(study: Study, topics: Topics, scope: Scope) {
  const studyIn = (part: Scope): Study => ({
    blocks: study.blocks.filter(within(part)),
    time: study.time.filter(within(part)),
  });
  const { blocks, time } = studyIn(scope);
  const fromDay = addDays(weekStart(scope.toDay), -7 * CALENDAR_WEEKS);
  const inYear = studyIn({ ...scope, fromDay });
  const minutes = new Map(minutesBy(inYear.time, 'day').map((day) => [day.name, day.minutes]));
  const days = [...daysOf(inYear)].sort().map((day) => ({ day, minutes: minutes.get(day) ?? 0 }));
  return {
    sessions: bySitting(blocks).length,
    minutes: minutesOf(time),
    activeDays: daysOf({ blocks, time }).size,
    lastStudied: study.blocks.findLast(within({ ...scope, fromDay: '' }))?.day ?? null,
    byTopic: minutesBy(time, 'topic').map(({ name: topic, minutes }) => {
      return { topic, name: topics.nameOf(topic), minutes };
    }),
    byActivity: minutesBy(time, 'kind'),
    calendar: { fromDay, days },
  };
}

/** The largest first. */
function minutesBy(time: Study['time'], key: 'topic' | 'kind' | 'day') {
  return [...groupBy(time, (row) => row[key])]
    .map(([name, rows]) => ({ name, minutes: minutesOf(rows) }))
    .filter(({ minutes }) => minutes > 0)
    .sort((a, b) => b.minutes - a.minutes || a.name.localeCompare(b.name));
}

/**
 * Errors that the user met more than once, and at least once in the range. Other tools give only a
 * total and the first and last day, so `recent` counts what Etude saw. A tag names the topic.
 */
function recurringErrors(context: Context, topics: Topics, scope: Scope) {
  const { fromDay, toDay, topic } = scope;
  // Other tools write calendar dates, which before the rollover are a day ahead of today.
  const lastDay = toDay < studyDay(context) ? toDay : '9999';
  const seen = groupBy(listOccurrences(context, { fromDay, toDay }), ({ capture }) => capture);
  return listCaptures(context, { kind: 'error', fromDay })
    .filter(({ recurrenceCount, agent }) => recurrenceCount > 1 && agent !== 'agent')
    .filter(({ tags }) => topic === undefined || tags.some((tag) => topics.folder(tag) === topic))
    .flatMap(({ id, title, status, recurrenceCount: total, firstSeen = '', lastSeen = '' }) => {
      const isFirstInRange = firstSeen >= fromDay && firstSeen <= lastDay;
      const isLastInRange = lastSeen <= lastDay;
      const times = seen.get(id)?.length ?? Number(isFirstInRange || isLastInRange);
      const recent = isFirstInRange && isLastInRange ? total : Math.min(times, total);
      return recent > 0 ? { capture: id, title, status, total, recent } : [];
    })
    .sort((a, b) => b.recent - a.recent || b.total - a.total)
    .slice(0, MOST_ERRORS);
}

/** A theme that only insights.md knows has no topic, and so shows under all topics alone. */
function learnerFigures(context: Context, topic: string | undefined) {
  const { struggles, strengths } = readThemes(context);
  const trends = findWritten(context)?.trends ?? [];
  return {
    struggles: struggles
      .filter(({ mentions }) => !topic || mentions.some((each) => each.topic === topic))
      .map(({ mentions, ...struggle }) => ({ ...struggle, hasRecords: mentions.length > 0 }))
      .sort((a, b) => b.sessions - a.sessions || b.lastSeen.localeCompare(a.lastSeen)),
    strengths,
    gaps: listGaps(context).map((gap) => {
      const trend = trends.find((each) => slugOf(each.gap) === slugOf(gap.gap));
      return { ...gap, difficulty: trend?.difficulty ?? null };
    }),
  };
}
