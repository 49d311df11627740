import type { Context } from '../context';
import { EVERYONES_TOPIC } from '../setup/catalog';
import { knownConfidences } from '../topics/confidence';
import { findTopic } from '../topics/knowledge';
import { chooseAmongHits, chooseSomething } from './choosing';
import { ensureTaught } from './feedback';
import { isTopicMuted } from './mutes';
import { openOffers, takeOffer } from './offers';
import type { Work } from './work';

const MAIN_TOPICS = 2;

export interface Request {
  /** `this` is about the hits alone. `something` may be about anything that bears on the work. */
  about: 'this' | 'something';
  hasTutor: boolean;
  /** The topics of the open project, the main one first. */
  stack?: string[];
}

/** With no card, `topic` and `onlyNew` are what to ask the tutor for. */
export interface Taught {
  card?: string;
  topic?: string;
  onlyNew?: boolean;
}

/** Teaches a card that the user asked for, whatever the rate limit says. */
export function teachOnRequest(context: Context, given: Work, request: Request): Taught {
  const isOpen = request.about === 'something';
  const offers = openOffers(context);
  const waiting = isOpen ? offers.at(-1)?.card : undefined;
  if (waiting !== undefined) {
    takeOffer(context, waiting);
    return { card: waiting };
  }

  const work = isOpen ? withSomethingToGoBy(context, given, request.stack) : given;
  const choice = (isOpen ? chooseSomething : chooseAmongHits)(context, work);
  const topic =
    choice?.card.topic ?? work.touches[0]?.topic ?? (isOpen ? weakestTopic(context) : undefined);
  const onlyNew = topic !== undefined && findTopic(context, topic)?.confidence === 10;
  if (!choice || (onlyNew && request.hasTutor)) return { topic, onlyNew };

  const card = choice.card.id;
  if (offers.some((offer) => offer.card === card)) takeOffer(context, card);
  else ensureTaught(context, card, choice.place);
  return { card };
}

/** Someone new, with no file open, is taught from their project's stack, or else about Git. */
function withSomethingToGoBy(context: Context, work: Work, stack: string[] = []): Work {
  if (work.touches.length > 0 || knownConfidences(context).size > 0) return work;
  const wanted = (stack.length > 0 ? stack : [EVERYONES_TOPIC]).filter(
    (topic) => !isTopicMuted(context, topic),
  );
  return {
    ...work,
    touches: wanted.slice(0, MAIN_TOPICS).map((topic) => ({ topic, lines: 0, place: {} })),
  };
}

function weakestTopic(context: Context): string | undefined {
  const wanted = [...knownConfidences(context)].filter(([id]) => !isTopicMuted(context, id));
  return wanted.sort(([, a], [, b]) => a - b)[0]?.[0];
}
