import { MINUTE } from '../minute';
import { findItem } from '../cards/library';
import type { Context } from '../context';
import { readEvents, recordEvent, undoEvent } from '../events';
import { isDisabledAt } from '../projects';
import { chooseOffer, isAtLeastAsGood, type Choice, type Reason } from './choosing';
import { cardOffered, rateLimit } from './limit';
import { isTopicMuted, muteTrigger } from './mutes';
import { cardTaught, findTaught, type Place } from './records';
import { storablePlace, teach } from './taught';
import type { Work } from './work';

const OFFERS = 'coach.offers';
const DAY = 24 * 60 * MINUTE;
/** A card that was offered and left alone does not come back sooner than this. */
const REST = 7 * DAY;

export interface Offer {
  /** The id of its `card.offered` event, which uses up one of the day's few unasked cards. */
  slot: string;
  instant: number;
  card: string;
  title: string;
  topic: string;
  reason: Reason;
  source: Work['source'];
  place: Place;
}

/** The offers to show. One lasts a day. */
export function openOffers(context: Context): Offer[] {
  return storedOffers(context).filter(
    ({ card, topic, instant, place }) =>
      findItem(context, card) &&
      !isTopicMuted(context, topic) &&
      !isDisabledAt(context, place.file ?? place.folder ?? '') &&
      !readEvents(context, cardTaught, { subject: card }).some(
        ({ at }) => Date.parse(at) > instant,
      ),
  );
}

/** Offers the best card for this work, if the limit allows one and there is a good one. */
export function considerOffer(context: Context, work: Work): void {
  const replaceable = replaceableOffer(context, work);
  const isAllowed = rateLimit(context).allowed;
  if (!isAllowed && !replaceable) return;
  const resting = readEvents(context, cardOffered)
    .filter(({ id, at }) => Date.parse(at) > context.now - REST && id !== replaceable?.slot)
    .map(({ subject }) => subject);
  const choice = chooseOffer(context, work, resting);
  if (!choice) return;
  if (replaceable && isAtLeastAsGood(choice.reason, replaceable.reason)) {
    dropOffers(context, ({ slot }) => slot === replaceable.slot);
    undoEvent(context, replaceable.slot);
  } else if (!isAllowed) return;
  makeOffer(context, choice, work.source);
}

/** Opening an offered card is what makes it taught. Any other card is left as it is. */
export function takeOffer(context: Context, card: string): void {
  const offer = openOffers(context).find((each) => each.card === card);
  if (!offer) return;
  dropOffers(context, (each) => each.card === card);
  teach(context, card, offer.place, 'offer');
}

/** Mutes the trigger in its project and gives the slot back, whether or not the card was opened. */
export function markNotRelevant(context: Context, card: string): void {
  const offer = storedOffers(context).find((each) => each.card === card);
  muteTrigger(context, card, offer?.place ?? findTaught(context, card) ?? {});
  dropOffers(context, (each) => each.card === card);
  const slot = readEvents(context, cardOffered, { subject: card }).at(-1);
  if (slot) undoEvent(context, slot.id);
}

export function storedOffers(context: Context): Offer[] {
  const offers = context.state.get<Offer[]>(OFFERS) ?? [];
  return offers.filter(({ instant }) => instant > context.now - DAY);
}

export function dropOffers(context: Context, isDropped: (offer: Offer) => boolean): void {
  const kept = storedOffers(context).filter((offer) => !isDropped(offer));
  context.state.set(OFFERS, kept.length > 0 ? kept : undefined);
}

/**
 * An unopened offer whose slot this work may take, if its card is no worse. A mistake takes that of
 * a use, which would otherwise spend the day's slots first. A commit takes that of a save.
 */
function replaceableOffer(context: Context, { source, hits, touches }: Work): Offer | undefined {
  const hasMistake = hits.some(({ place }) => place.signal !== 'use');
  return openOffers(context).findLast(
    (offer) =>
      (hasMistake && offer.reason === 'use') ||
      (source === 'commit' &&
        offer.source !== 'commit' &&
        offer.place.folder === touches[0]?.place.folder),
  );
}

function makeOffer(context: Context, { card, reason, place }: Choice, source: Work['source']) {
  const { id, title, topic } = card;
  const slot = recordEvent(context, cardOffered, { subject: id });
  const offer = { slot, instant: context.now, card: id, title, topic, reason, source };
  context.state.set(OFFERS, [...storedOffers(context), { ...offer, place: storablePlace(place) }]);
}
