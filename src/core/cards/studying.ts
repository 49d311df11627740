import * as z from 'zod';
import type { Card, Question } from '../../formats/library/types';
import type { Context } from '../context';
import { defineEvent, readEvents, recordEvent, type Event } from '../events';
import { answerSchema, gradeAnswer, revealAnswer, type Revealed, type Verdict } from './answers';
import { findItem, questionKey } from './library';

/** The subject is the card. Its questions then join the review queue. */
export const cardRead = defineEvent('card.read', z.object({ file: z.string().optional() }));

const attemptSchema = z.object({
  scope: z.string(),
  correct: z.boolean(),
  hints: z.number(),
  answer: answerSchema.optional(),
  overruled: z.boolean().optional(),
});

export type Attempt = Event<z.infer<typeof attemptSchema>>;

/**
 * The subject is the question's key. `scope` names one pass through the card, such as a lesson's
 * key, so that the card starts afresh in the next. No `answer` means that the user gave up.
 */
export const questionAnswered = defineEvent('question.answered', attemptSchema);

export function answerQuestion(
  context: Context,
  card: Card,
  question: Question,
  { scope, answer, hints }: Pick<Attempt, 'scope' | 'answer' | 'hints'>,
): Revealed & Partial<Verdict> {
  const verdict = answer && gradeAnswer(question, answer);
  const subject = questionKey(card.id, question.id);
  const correct = verdict?.correct ?? false;
  recordEvent(context, questionAnswered, { subject, scope, correct, hints, answer });
  const isAnswered = (each: Question) => attemptsAt(context, card, each, scope).length > 0;
  if (card.questions.every(isAnswered)) markRead(context, card.id);
  return verdict ?? revealAnswer(question);
}

/** Oldest first. */
export function attemptsAt(
  context: Context,
  card: Card,
  question: Question,
  scope: string,
): Attempt[] {
  const subject = questionKey(card.id, question.id);
  return readEvents(context, questionAnswered, { subject }).filter((each) => each.scope === scope);
}

export function markRead(context: Context, card: string): void {
  const entry = findItem(context, card);
  const file = entry?.source === 'own' ? entry.file : undefined;
  recordEvent(context, cardRead, { subject: card, id: `read-${card}`, file });
}
