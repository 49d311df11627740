import { addDays, byDay } from '../calendar';
import type { Context } from '../context';
import { stored } from '../figures';
import { fading, forecast, recallHistory, targetRetention } from '../review';
import { confidenceBy, confidenceChanges } from './confidence';
import { ownCodeFigures } from './own-code';
import { groupBy, scopeOf, stepsOf, within, type Filter, type Range } from './range';
import { listSticks } from './stick';
import { readTopics } from './topics';

export type MemoryFigures = ReturnType<typeof readMemoryFigures>;

const FORECAST_DAYS = 30;
const MOST_FADING = 5;

/** What the user remembers. These head the page, so they read no session and no older review. */
export function readMemoryFigures(context: Context, filter: Filter) {
  const { fromDay, toDay, topic } = scopeOf(context, filter);
  return lastAsked(context, fromDay, toDay, topic === undefined ? [] : [topic]);
}

/** Only the last period and topic are stored, since the page mostly opens on those again. */
const lastAsked = stored('memory', (context, fromDay: string, toDay: string, [topic]: string[]) => {
  const scope = { fromDay, toDay, topic };
  const topics = readTopics(context);
  const isOnTopic = (row: { topic: string }) =>
    topic === undefined || topics.folder(row.topic) === topic;

  const reviews = recallHistory(context, fromDay).map(topics.filed);
  const steps = stepsFor(scope, [...reviews, ...confidenceChanges(context, topics)]);
  const recalls = reviews.filter(within(scope));
  const target = targetRetention(context.settings);
  const cards = fading(context).filter(isOnTopic);
  const faded = cards.filter(({ recall }) => recall < target);

  return {
    ...scope,
    ownCode: ownCodeFigures(context, topics, scope),
    recall: { ...tally(recalls), target, steps: recallBy(steps, recalls) },
    fading: { count: faded.length, cards: faded.slice(0, MOST_FADING) },
    forecast: forecast(context, FORECAST_DAYS, topic && (cards[0]?.topic ?? topic)),
    confidence: { steps, lines: confidenceBy(context, topics, scope, steps) },
    sticks: listSticks(context).filter(isOnTopic),
  };
});

function tally(reviews: { recalled: boolean }[]) {
  return { asked: reviews.length, recalled: reviews.filter(({ recalled }) => recalled).length };
}

function recallBy(steps: Range[], reviews: { day: string; recalled: boolean }[]) {
  const days = [...groupBy(reviews, ({ day }) => day)];
  return steps.map((step) => {
    const own = days.filter(([day]) => step.fromDay <= day && day <= step.toDay);
    return { ...step, ...tally(own.flatMap(([, rows]) => rows)) };
  });
}

/** Charts begin at the first record, so that a long period is not mostly blank. */
function stepsFor({ fromDay, toDay }: Range, records: { day: string }[]) {
  const weekAgo = { day: addDays(toDay, -7) };
  const first = records.reduce((a, b) => (byDay(b, a) < 0 ? b : a), weekAgo).day;
  return stepsOf({ fromDay: first > fromDay ? first : fromDay, toDay });
}
