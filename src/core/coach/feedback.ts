import type { Card } from '../../formats/library/types';
import { requireItem } from '../cards/library';
import type { Context } from '../context';
import { readEvents, recordEvent } from '../events';
import { findTopic, levelsAbove, saveTopic } from '../topics/knowledge';
import { calibrateAfterFeedback } from './calibration';
import { feedbackGiven, findTaught, listTaught, type Place, type TaughtCard } from './records';
import { recordTaught } from './taught';

type Answer = 'know' | 'dont_know' | 'skip';

/** Moves the topic's confidence, after taking back what an earlier answer did to it. */
export function giveFeedback(context: Context, id: string, feedback: Answer): void {
  const card = requireItem(context, 'card', id);
  ensureTaught(context, id);
  const earlier = readEvents(context, feedbackGiven, { subject: id }).at(-1);
  if (earlier?.feedback === feedback) return;
  const tracked = findTopic(context, card.topic);
  let step = 0;
  if (tracked) {
    const before = Math.min(Math.max(tracked.confidence - (earlier?.step ?? 0), 0), 10);
    step = stepFor(feedback, card, before);
    saveTopic(context, { id: card.topic, confidence: before + step, reason: 'feedback' });
  }
  recordEvent(context, feedbackGiven, { subject: id, feedback, step });
  calibrateAfterFeedback(context, id);
}

/** A card that the user looked up becomes a taught one when they ask for, answer or star it. */
export function ensureTaught(context: Context, card: string, place: Place = {}): void {
  if (!findTaught(context, card)) recordTaught(context, card, { ...place, asked: true });
}

export function deservesStarOffer(context: Context, card: TaughtCard): boolean {
  const { feedback, level, topic, starred } = card;
  if (starred || feedback === null || (feedback === 'know' && level === 'junior')) return false;
  if (feedback === 'dont_know' && level !== 'junior') return true;
  return listTaught(context, { topic }).length >= 2;
}

/** Knowing a card at or below one's level shows nothing new, so only a harder one adds a point. */
function stepFor(feedback: Answer, { level }: Card, confidence: number): number {
  if (feedback === 'know') return levelsAbove(level, confidence) > 0 ? 1 : 0;
  return feedback === 'dont_know' && confidence > 0 ? -1 : 0;
}
