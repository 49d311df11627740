import * as z from 'zod';
import type { Card } from '../../formats/library/types';
import { mapTexts, removeSecrets, removeSecretsFromAll } from '../../formats/secrets';
import { requireItem } from '../cards/library';
import { markRead } from '../cards/studying';
import type { Context } from '../context';
import { readEvents, recordEvent } from '../events';
import { isDisabledAt } from '../projects';
import { calibrate } from './calibration';
import { saveOwnCard } from './own-card';
import {
  cardPlaced,
  cardStarred,
  cardTaught,
  feedbackGiven,
  placeSchema,
  type Feedback,
  type Place,
  type Teaching,
} from './records';

export { importLimits, rateLimit } from './limit';
export { findTaught, listTaught, type TaughtCard } from './records';

const LONGEST_SNIPPET = 4000;

export const originSchema = placeSchema.extend({
  /** One line. The card's own summary, or else its title, when left out. */
  summary: z.string().optional(),
  /** A card that the user asked for takes no slot of the rate limit. */
  asked: z.boolean().optional(),
  /** What another tool recorded and Etude has no field for. */
  extra: z.record(z.string(), z.unknown()).optional(),
});
export type Origin = z.infer<typeof originSchema>;

/** Marks an import: it is recorded once for its `id`, triggers no rule and takes no slot. */
interface Imported {
  id: string;
  instant: number;
}

/**
 * Records that an existing card was taught, and puts its questions in the review queue. It does
 * not ask `rateLimit`. Returns false for an import that was recorded before.
 */
export function recordTaught(
  context: Context,
  card: string,
  origin: Origin,
  imported?: Imported,
): boolean {
  if (imported && context.lines.hasEvent(imported.id)) return false;
  if (imported) writeRecord(context, card, origin, { via: 'import', ...imported });
  else teach(context, card, origin, origin.asked ? 'asked' : 'unasked');
  return true;
}

/** Saves a card as the user's own, without secrets, and records it. Returns the id that it got. */
export function teachNewCard(context: Context, card: Card, origin: Origin): string {
  const { id } = saveOwnCard(context, removeSecretsFromAll(card));
  recordTaught(context, id, origin);
  return id;
}

/** Records an answer and leaves confidence alone. `giveFeedback` is the one with rules. */
export function recordFeedback(
  context: Context,
  card: string,
  feedback: Feedback,
  imported?: Imported,
): void {
  recordEvent(context, feedbackGiven, { subject: card, feedback, step: 0, ...imported });
}

export function setStarred(
  context: Context,
  card: string,
  { starred, ...imported }: { starred: boolean } & Partial<Imported>,
): void {
  const last = readEvents(context, cardStarred, { subject: card }).at(-1);
  if (starred === (last?.starred ?? false)) return;
  recordEvent(context, cardStarred, { subject: card, starred, ...imported });
}

/** A place as it may be stored. Secrets go before the cut, which could leave half of one. */
export function storablePlace(given: Place): Place {
  const { prompt, snippet, repository, ...place } = placeSchema.parse(given);
  const cleaned = removeSecretsFromAll({ prompt, snippet, repository });
  return { ...place, ...mapTexts(cleaned, (text) => text.slice(0, LONGEST_SNIPPET)) };
}

/** The place is left out where the user has disabled Etude. */
export function teach(context: Context, card: string, origin: Origin, via: Teaching['via']) {
  const { summary, extra, file, folder } = origin;
  const isPrivate = [file, folder].some((path) => path && isDisabledAt(context, path));
  writeRecord(context, card, isPrivate ? { summary, extra } : origin, { via });
  markRead(context, card);
  calibrate(context);
}

function writeRecord(
  context: Context,
  subject: string,
  origin: Origin,
  how: Pick<Teaching, 'via'> & Partial<Imported>,
): void {
  const { title, topic, level, category, ...card } = requireItem(context, 'card', subject);
  const summary = removeSecrets(origin.summary || card.summary || title)
    .replace(/\s*\n\s*/g, ' ')
    .trim();
  const extra = origin.extra && removeSecretsFromAll(origin.extra);
  const told = { title, topic, level, category, summary, extra };
  const taught = recordEvent(context, cardTaught, { subject, ...told, ...how });
  const place = storablePlace(origin);
  if (Object.values(place).every((value) => value === undefined)) return;
  const id = `place-${taught}`;
  recordEvent(context, cardPlaced, { subject, id, instant: how.instant, taught, ...place });
}
