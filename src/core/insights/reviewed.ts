import { questionKey } from '../cards/library';
import type { Context } from '../context';
import { daysOfMonth, readEvents } from '../events';
import { stored } from '../figures';
import { questionReviewed, type Review } from '../review/reviews';
import { cardOutlines, fuzzyKind, type CardOutline } from '../review/sources';
import { cardOf } from './checks';
import { groupBy } from './range';

/** A card, or an entry that is still fuzzy, which is reviewed as its own one question. */
type Reviewable = Omit<CardOutline, 'topic'>;

/** By a card's id, or a fuzzy entry's key. */
export function reviewables(context: Context): Map<string, Reviewable> {
  const all: Map<string, Reviewable> = cardOutlines(context);
  for (const { value } of context.documents.records(fuzzyKind)) {
    all.set(value.key, { id: value.key, title: value.text, questions: [] });
  }
  return all;
}

/** Whether all of a card's reviews went well on some later day. It reads no other card's. */
export function wasRecalled(context: Context, card: Reviewable, after: string): boolean {
  const { id, questions } = card;
  const subjects = questions.length > 0 ? questions.map((each) => questionKey(id, each)) : [id];
  const reviews = subjects.flatMap((subject) => readEvents(context, questionReviewed, { subject }));
  return unaidedDays(reviews).some((day) => day > after);
}

/** A card's id and the days on which all of its reviews went well, once for each month. */
export function recalledDays(context: Context): [string, string[]][] {
  const months = context.lines.eventMonths(questionReviewed.type);
  return months.flatMap((month) => recalledIn(context, month));
}

const recalledIn = stored(
  (month) => `recalled ${month}`,
  (context, month: string) => {
    const reviews = readEvents(context, questionReviewed, daysOfMonth(month));
    const cards = [...groupBy(reviews, ({ subject }) => cardOf(subject))];
    return cards.map(([card, own]): [string, string[]] => [card, unaidedDays(own)]);
  },
);

function unaidedDays(reviews: Review[]): string[] {
  const missed = reviews.filter(({ rating }) => rating === 'again' || rating === 'hard');
  const days = [...new Set(reviews.map(({ day }) => day))];
  return days.filter((day) => !missed.some((review) => review.day === day));
}
