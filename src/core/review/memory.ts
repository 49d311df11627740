import { fsrs, Rating as Grade, type FSRS, type FSRSState } from 'ts-fsrs';
import { addDays, daysBetween } from '../calendar';
import type { Context } from '../context';
import { daysOfMonth, readEvents } from '../events';
import { remembered, stored } from '../figures';
import { questionReviewed, type Rating } from './reviews';
import { targetRetention } from './settings';

/** What a schedule's reviews add up to. Days are study days. */
export interface Memory extends FSRSState {
  /** The key of the question that was asked last. */
  asked: string;
  reviewedOn: string;
  dueOn: string;
  /** It was missed on `reviewedOn`, and not answered since. */
  needsRetry: boolean;
}

/** A review that moves its schedule. */
type Answer = [schedule: string, asked: string, day: string, rating: Rating];

const GRADES = { again: Grade.Again, hard: Grade.Hard, good: Grade.Good, easy: Grade.Easy };

/** By schedule. Earlier months are folded once, so an answer costs only its own month. */
export const readMemories = remembered('memories', (context): ReadonlyMap<string, Memory> => {
  const months = context.lines.eventMonths(questionReviewed.type);
  const memories = new Map(memoriesAfter(context, months.slice(0, -1)));
  return fold(schedulerOf(context), memories, latestAnswers(context, months.slice(-1)));
});

/** Far quicker to read than the month's events, and far smaller to store than the memories. */
const latestAnswers = stored('latest answers', answersIn);

/** The chance, from 0 to 1, that the question would be answered on that day. */
export function recallOn(context: Context, day: string): (memory: Memory) => number {
  const scheduler = schedulerOf(context);
  return ({ reviewedOn, stability }) =>
    scheduler.forgetting_curve(Math.max(daysBetween(reviewedOn, day), 0), stability);
}

/**
 * These two give the same value and share a name. When a month begins, the second thus finds what
 * was stored for the months before, and the first has only one month to add.
 */
const memoriesAfter = stored('earlier memories', (context, months: string[]) =>
  foldMonths(context, foldedFromStart(context, months.slice(0, -1)), months.slice(-1)),
);
const foldedFromStart = stored('earlier memories', (context, months: string[]) =>
  foldMonths(context, [], months),
);

function foldMonths(context: Context, before: [string, Memory][], months: string[]) {
  const memories = new Map(before);
  for (const month of months) fold(schedulerOf(context), memories, answersIn(context, [month]));
  return [...memories];
}

function answersIn(context: Context, months: string[]): Answer[] {
  return months
    .flatMap((month) => readEvents(context, questionReviewed, daysOfMonth(month)))
    .filter(({ occasion }) => occasion !== 'practice')
    .map(({ subject, day, rating, schedule }) => [schedule ?? subject, subject, day, rating]);
}

const schedulerOf = remembered('scheduler', ({ settings }) =>
  fsrs({
    request_retention: targetRetention(settings),
    enable_fuzz: false,
    enable_short_term: false,
  }),
);

function fold(scheduler: FSRS, memories: Map<string, Memory>, answers: readonly Answer[]) {
  for (const answer of answers) {
    const [schedule] = answer;
    memories.set(schedule, afterAnswer(scheduler, memories.get(schedule), answer));
  }
  return memories;
}

/**
 * FSRS counts days at UTC midnight, so it is given whole study days, which puts the user's
 * rollover there. Only a day's first answer counts: later ones follow a look at the answer.
 */
function afterAnswer(scheduler: FSRS, before: Memory | undefined, answer: Answer): Memory {
  const [, asked, day, rating] = answer;
  const needsRetry = rating === 'again';
  if (before && day <= before.reviewedOn) return { ...before, asked, needsRetry };
  const elapsed = before ? daysBetween(before.reviewedOn, day) : 0;
  const { stability, difficulty } = scheduler.next_state(before ?? null, elapsed, GRADES[rating]);
  const interval = needsRetry ? 1 : scheduler.next_interval(stability, elapsed);
  return {
    asked,
    stability,
    difficulty,
    reviewedOn: day,
    dueOn: addDays(day, interval),
    needsRetry,
  };
}
