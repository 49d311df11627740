import { UserError } from '../../errors';
import { daysBetween, studyDay } from '../calendar';
import { MINUTE } from '../minute';
import { gradeAnswer, revealAnswer, type Answer } from '../cards/answers';
import type { Context } from '../context';
import { readEvents, recordEvent, undoEvent } from '../events';
import { GENERAL_TOPIC, logActivity } from '../sessions';
import { ask, contentOf, requirePoolItem, type Asked } from './asking';
import { readPool, type Item } from './pool';
import { dueCount } from './queue';
import {
  currentSitting,
  questionReviewed,
  questionSuspended,
  tallyOf,
  type Occasion,
  type Rating,
  type Review,
} from './reviews';

interface Turn {
  key: string;
  turn?: number;
  by: 'app' | 'agent';
}

export interface Rated {
  rating: Rating;
  occasion: Occasion;
  dueInDays: number;
}

export type Outcome = ReturnType<typeof answerReview>;

const LOG_EVERY = 10 * MINUTE;
const LOGGED_AT = 'review.loggedAt';

/** Grades an answer and records its rating. No `answer` means that the user gave up. */
export function answerReview(context: Context, input: Turn & { answer?: Answer; hints: number }) {
  const item = requirePoolItem(context, input.key);
  const { question, card } = contentOf(context, item);
  const verdict = input.answer && gradeAnswer(question, input.answer);
  const rating = !verdict?.correct ? 'again' : input.hints > 0 ? 'hard' : 'good';
  return {
    ...record(context, item, { ...input, rating }),
    shown: { ...revealAnswer(question), ...verdict },
    card: card ? { id: card.id, title: card.title, why: card.why, tip: card.tip } : null,
  };
}

/** Records a rating that the user, or someone who asked them, gave. */
export function rateReview(context: Context, input: Turn & { rating: Rating }): Rated {
  return record(context, requirePoolItem(context, input.key), input);
}

/** Replaces the rating of the question's last answer, which keeps its time. */
export function overrideRating(context: Context, key: string, rating: Rating): Rated {
  const last = lastReview(context, key);
  if (last.rating !== rating) {
    const { occasion, topic } = last;
    undoEvent(context, last.id);
    const instant = Date.parse(last.at);
    recordEvent(context, questionReviewed, { subject: key, instant, rating, occasion, topic });
  }
  return ratedOf(context, key);
}

/** Takes back the sitting's last answer, and gives its question to ask again. */
export function undoReview(context: Context): Asked | null {
  const last = currentSitting(context).at(-1);
  if (!last) throw new UserError('There is no recent answer to undo.');
  undoEvent(context, last.id);
  const item = readPool(context).find(({ key }) => key === last.subject);
  return item && !item.isSuspended ? ask(context, item) : null;
}

export function suspend(context: Context, key: string): void {
  if (requirePoolItem(context, key).isSuspended) return;
  recordEvent(context, questionSuspended, { subject: key });
}

export function unsuspend(context: Context, key: string): void {
  const suspensions = readEvents(context, questionSuspended, { subject: key });
  for (const { id } of suspensions) undoEvent(context, id);
}

function record(context: Context, item: Item, input: Turn & { rating: Rating }): Rated {
  const { key, occasion, topic } = item;
  const answered = readEvents(context, questionReviewed, { subject: key }).length;
  if (answered <= (input.turn ?? answered)) {
    recordEvent(context, questionReviewed, { subject: key, rating: input.rating, occasion, topic });
    logSitting(context, input.by, occasion);
  }
  return ratedOf(context, key);
}

/** Logs the sitting when it begins, now and then while it lasts, and when the queue runs out. */
function logSitting(context: Context, by: Turn['by'], occasion: Occasion): void {
  const isRecent = Math.abs(context.now - (context.state.get<number>(LOGGED_AT) ?? 0)) < LOG_EVERY;
  if (isRecent && (occasion === 'practice' || dueCount(context) > 0)) return;
  const { reviewed, again } = tallyOf(currentSitting(context));
  const detail = `${reviewed} reviewed, ${again} again`;
  logActivity(context, { topic: GENERAL_TOPIC, kind: 'cards', detail, by });
  context.state.set(LOGGED_AT, context.now);
}

function ratedOf(context: Context, key: string): Rated {
  const { rating, occasion } = lastReview(context, key);
  const dueInDays = daysBetween(studyDay(context), requirePoolItem(context, key).dueOn);
  return { rating, occasion, dueInDays };
}

function lastReview(context: Context, key: string): Review {
  const reviews = readEvents(context, questionReviewed, { subject: key });
  const last = reviews.findLast(({ at }) => Date.parse(at) <= context.now) ?? reviews.at(-1);
  if (!last) throw new UserError(`The question "${key}" has not been answered yet.`);
  return last;
}
