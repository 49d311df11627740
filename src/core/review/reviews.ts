import * as z from 'zod';
import { addDays, studyDay } from '../calendar';
import { MINUTE } from '../minute';
import type { Context } from '../context';
import { daysOfMonth, defineEvent, readEvents, type Event } from '../events';
import { remembered, stored } from '../figures';

export const ratingSchema = z.enum(['again', 'hard', 'good', 'easy']);
export type Rating = z.infer<typeof ratingSchema>;

const reviewSchema = z.object({
  rating: ratingSchema,
  /** Why it was asked. Only `new` and `due` move the schedule, and only `due` measures recall. */
  occasion: z.enum(['new', 'due', 'retry', 'practice']),
  topic: z.string(),
  /** The schedule that it moves, named by the first question asked on it. By default, the subject. */
  schedule: z.string().optional(),
  /** Set on a typed answer that did not match: the rating that "I Was Right" gives it. */
  ifRight: ratingSchema.optional(),
});

export type Review = Event<z.infer<typeof reviewSchema>>;
export type Occasion = Review['occasion'];

/** The subject of these two is the question's key. Undoing a suspension lifts it. */
export const questionReviewed = defineEvent('question.reviewed', reviewSchema);
export const questionSuspended = defineEvent<object>('question.suspended', z.object({}));

export interface Recall {
  day: string;
  topic: string;
  recalled: boolean;
}

const LONGEST_BREAK = 30 * MINUTE;

/** One row for each time that a question was really due, from the month of `fromDay` on. */
export function recallHistory(context: Context, fromDay = ''): Recall[] {
  return context.lines
    .eventMonths(questionReviewed.type)
    .filter((month) => month >= fromDay.slice(0, 7))
    .flatMap((month) => recallIn(context, month));
}

const recallIn = stored(
  (month) => `recall ${month}`,
  (context, month: string): Recall[] => {
    const lastDays = new Map<string, string>();
    const reviews = readEvents(context, questionReviewed, daysOfMonth(month));
    return reviews.flatMap(({ subject, occasion, day, topic, rating }) => {
      // Two machines may each have asked it that day, and the second was no test of memory.
      if (occasion !== 'due' || lastDays.get(subject) === day) return [];
      lastDays.set(subject, day);
      return [{ day, topic, recalled: rating !== 'again' }];
    });
  },
);

/** Yesterday's and later ones, oldest first. */
export const recentReviews = remembered('recent reviews', (context) =>
  readEvents(context, questionReviewed, { fromDay: addDays(studyDay(context), -1) }),
);

/** The reviews since the last long break, oldest first. */
export function currentSitting(context: Context): Review[] {
  const reviews = recentReviews(context);
  const instantAt = (index: number) => Date.parse(reviews[index]?.at ?? '') || context.now;
  // Reviews from a machine whose clock runs ahead belong to no sitting here.
  const end = reviews.findLastIndex((_, index) => instantAt(index) <= context.now) + 1;
  let start = end;
  let later = context.now;
  while (start > 0 && later - instantAt(start - 1) <= LONGEST_BREAK) later = instantAt(--start);
  return reviews.slice(start, end);
}

/** How many questions a sitting has had, and how many of them were missed at least once. */
export function tallyOf(sitting: Review[]): { reviewed: number; again: number } {
  const count = (reviews: Review[]) => new Set(reviews.map(({ subject }) => subject)).size;
  return {
    reviewed: count(sitting),
    again: count(sitting.filter(({ rating }) => rating === 'again')),
  };
}
