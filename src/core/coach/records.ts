import * as z from 'zod';
import { CATEGORIES, LEVELS } from '../../formats/library/types';
import type { Context } from '../context';
import { defineEvent, readEvents, type Event } from '../events';
import { remembered } from '../figures';
import { projectFields } from '../projects/identity';

const text = z.string().optional();

/** Where a card came from. `file` is absolute, and `line` is the snippet's first, counted from 1. */
export const placeSchema = z.object({
  /** What prompted it, in a sentence. */
  prompt: text,
  ...projectFields.shape,
  repository: text,
  /** `github`, `gitlab`, `bitbucket` or `local`. */
  platform: text,
  branch: text,
  commit: text,
  folder: text,
  file: text,
  line: z.number().int().min(1).optional(),
  snippet: text,
  /** The id of the card's trigger that matched. */
  trigger: text,
  /** Set when the code was right, and only rests on the card's idea. */
  signal: z.literal('use').optional(),
});
export type Place = z.infer<typeof placeSchema>;

/** Only an import brings `understood`. It counts as neither of the first two. */
const feedbackSchema = z.enum(['know', 'dont_know', 'understood', 'skip']);
export type Feedback = z.infer<typeof feedbackSchema>;

const taughtSchema = z.object({
  title: z.string(),
  topic: z.string(),
  level: z.enum(LEVELS),
  category: z.enum(CATEGORIES),
  summary: z.string(),
  /** For the daily limit, `unasked` counts now, and `offer` was counted when it was offered. */
  via: z.enum(['asked', 'offer', 'unasked', 'import']),
  extra: z.record(z.string(), z.unknown()).optional(),
});
export type Teaching = Event<z.infer<typeof taughtSchema>>;

/** The subject of these four is the card. */
export const cardTaught = defineEvent('card.taught', taughtSchema);

/** Apart from `card.taught`, so that a project can be forgotten and the learning kept. */
export const cardPlaced = defineEvent('card.placed', placeSchema.extend({ taught: z.string() }));

/** `step` is what the answer did to the topic's confidence, which a later answer takes back. */
export const feedbackGiven = defineEvent(
  'card.feedback',
  z.object({ feedback: feedbackSchema, step: z.number().int() }),
);

export const cardStarred = defineEvent('card.starred', z.object({ starred: z.boolean() }));

export interface TaughtCard extends Place, Omit<z.infer<typeof taughtSchema>, 'via'> {
  /** The card's id. */
  id: string;
  /** The id of the event that recorded it. */
  record: string;
  at: string;
  day: string;
  asked: boolean;
  imported: boolean;
  feedback: Exclude<Feedback, 'skip'> | null;
  skipped: boolean;
  starred: boolean;
}

/** Newest first. A card that was taught again is there once, as it was taught last. */
export function listTaught(
  context: Context,
  { topic, starred }: { topic?: string; starred?: boolean } = {},
): TaughtCard[] {
  return [...taughtById(context).values()]
    .filter((card) => topic === undefined || card.topic === topic)
    .filter((card) => starred === undefined || card.starred === starred);
}

export function findTaught(context: Context, card: string): TaughtCard | undefined {
  return taughtById(context).get(card);
}

const taughtById = remembered('taught', foldTaught);

function foldTaught(context: Context): Map<string, TaughtCard> {
  const places = new Map(readEvents(context, cardPlaced).map((event) => [event.taught, event]));
  const answers = lastBySubject(readEvents(context, feedbackGiven));
  const stars = lastBySubject(readEvents(context, cardStarred));
  const cards = new Map<string, TaughtCard>();
  for (const event of readEvents(context, cardTaught).toReversed()) {
    const { id: record, subject: id, via, ...told } = event;
    if (cards.has(id)) continue;
    const answer = answers.get(id)?.feedback ?? null;
    const state = {
      id,
      record,
      asked: via === 'asked',
      imported: via === 'import',
      feedback: answer === 'skip' ? null : answer,
      skipped: answer === 'skip',
      starred: stars.get(id)?.starred ?? false,
    };
    cards.set(id, Object.assign(placeSchema.parse(places.get(record) ?? {}), told, state));
  }
  return cards;
}

function lastBySubject<Item extends { subject: string }>(events: readonly Item[]) {
  return new Map(events.map((event) => [event.subject, event]));
}
