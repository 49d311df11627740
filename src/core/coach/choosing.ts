import type { Card } from '../../formats/library/types';
import { topicIdOf } from '../../formats/words/slug';
import { allCards } from '../cards/library';
import { cardRead } from '../cards/studying';
import type { Context } from '../context';
import { readEvents } from '../events';
import { knownConfidences } from '../topics/confidence';
import { levelsAbove, UNTRACKED_CONFIDENCE } from '../topics/knowledge';
import { isTopicMuted, isTriggerMuted } from './mutes';
import { notebookOf } from './notebook';
import { findTaught, listTaught, type Place } from './records';
import { areNearDuplicates, areRelated, keywordsOf } from './relations';
import { topicsIn, type Work } from './work';

/** Why a card is worth teaching, best first. The last two are only for a user who asks. */
const reasons = [
  'notebook',
  'pitfall',
  'pattern',
  'off-profile',
  'use',
  'related',
  'deep-dive',
  'touched',
  'profile',
] as const;
export type Reason = (typeof reasons)[number];

/** A card, and how it bears on the work. */
interface Candidate {
  card: Card;
  place: Place;
  isHit: boolean;
  /** Undefined for a topic that is neither on the map nor estimated. */
  confidence: number | undefined;
}

export type Choice = Candidate & { reason: Reason };

/**
 * The card to offer unasked, if there is a good one. Only a commit can bring a card that no trigger
 * matched: otherwise the day's first save would spend the slot that a real mistake needs.
 */
export function chooseOffer(context: Context, work: Work, resting: string[]): Choice | undefined {
  return ranked(context, work)
    .filter(({ reason }) => isAtLeastAsGood(reason, 'deep-dive'))
    .filter(({ isHit }) => isHit || work.source === 'commit')
    .find((choice) => !resting.includes(choice.card.id) && isWanted(context, choice));
}

/** For "Teach Me Something". It leaves the work's topics only when there is no work to go by. */
export function chooseSomething(context: Context, work: Work): Choice | undefined {
  return ranked(context, work)
    .filter(({ reason }) => reason !== 'profile' || work.touches.length === 0)
    .find((choice) => isWanted(context, choice));
}

/** For "Teach Me This": the user points at a match, so nothing filters it out. */
export function chooseAmongHits(context: Context, work: Work): Choice | undefined {
  const hits = ranked(context, work).filter(({ isHit }) => isHit);
  return hits.find(({ card }) => !findTaught(context, card.id)) ?? hits[0];
}

export function isAtLeastAsGood(reason: Reason, other: Reason): boolean {
  return reasons.indexOf(reason) <= reasons.indexOf(other);
}

function ranked(context: Context, work: Work): Choice[] {
  const map = knownConfidences(context);
  const scene = sceneOf(context, work);
  const candidates = allCards(context).flatMap((card): Candidate[] => {
    const confidence = map.get(card.topic);
    const hits = work.hits.filter((hit) => hit.card === card.id);
    const touch = work.touches.find(({ topic }) => topic === card.topic) ?? work.touches[0];
    if (hits.length === 0) return [{ card, confidence, place: touch?.place ?? {}, isHit: false }];
    return hits.map(({ place }) => ({ card, confidence, place, isHit: true }));
  });
  return candidates
    .flatMap((candidate) => {
      const reason = reasonFor(candidate, scene);
      return reason ? [{ ...candidate, reason, order: orderOf(context, candidate, reason) }] : [];
    })
    .sort((a, b) => a.order.map((value, at) => value - (b.order[at] ?? 0)).find(Boolean) ?? 0);
}

interface Scene {
  touched: string[];
  /** Each entry under the notebook's Recommended focus, as keywords and as `_a_topic_id_`. */
  focus: { words: Set<string>; id: string }[];
}

function sceneOf(context: Context, work: Work): Scene {
  return {
    touched: topicsIn(context, work),
    focus: notebookOf(context).focus.map((entry) => ({
      words: keywordsOf(entry),
      id: `_${entry.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')}_`,
    })),
  };
}

function reasonFor(candidate: Candidate, scene: Scene): Reason | undefined {
  const { card, confidence, isHit } = candidate;
  const isTouched = scene.touched.includes(card.topic);
  if (candidate.place.signal === 'use') return 'use';
  if (isTouched && isRecommended(candidate, scene)) return 'notebook';
  if (isHit && card.category !== 'deep-dive') {
    return confidence === undefined ? 'off-profile' : card.category;
  }
  if (confidence === undefined) return isTouched ? 'touched' : undefined;
  if (!isTouched) return confidence < 5 && isRelated(card, scene) ? 'related' : 'profile';
  const suitsDeepDive = confidence >= 4 && (confidence <= 6 || isHit);
  return card.category === 'deep-dive' && suitsDeepDive ? 'deep-dive' : 'touched';
}

/** An entry recommends the hits on the topic that it names, and the cards whose tags it names. */
function isRecommended({ card, isHit }: Candidate, { focus }: Scene): boolean {
  const ownWords = keywordsOf(card.topic);
  const tags = [...keywordsOf(card.tags.join(' '))].filter((word) => !ownWords.has(word));
  return focus.some(({ id, words }) => {
    const namesTopic = id.includes(`_${card.topic}_`);
    const namesAngle = tags.some((tag) => words.has(tag));
    return isHit ? namesTopic || namesAngle : namesTopic && namesAngle;
  });
}

function isRelated({ topic, tags }: Card, { touched }: Scene): boolean {
  return touched.some((other) => areRelated(topic, other) || tags.map(topicIdOf).includes(other));
}

/** Lower is better, and each number only breaks the ties of those before it. */
function orderOf(context: Context, candidate: Candidate, reason: Reason): number[] {
  const { card, isHit, confidence = UNTRACKED_CONFIDENCE } = candidate;
  return [
    reasons.indexOf(reason),
    Number(candidate.confidence === undefined),
    Number(!isHit),
    Number(findTaught(context, card.id) !== undefined),
    Math.abs(levelsAbove(card.level, confidence)),
    confidence,
  ];
}

function isWanted(context: Context, { card, place, confidence, isHit }: Candidate): boolean {
  if (isTopicMuted(context, card.topic) || isTriggerMuted(context, card.id, place)) return false;
  if (confidence === 10 && place.signal !== 'use') return true;
  // A real mistake in the user's own code shows that the card is not beneath them.
  const isMistake = isHit && place.signal !== 'use';
  if (!isMistake && levelsAbove(card.level, confidence ?? UNTRACKED_CONFIDENCE) < 0) return false;
  if (findTaught(context, card.id)) return false;
  // A card that a lesson covered is worth showing again only on the user's own line.
  if (!isHit && readEvents(context, cardRead, { subject: card.id }).length > 0) return false;
  return !listTaught(context).some((taught) => areNearDuplicates(card, taught));
}
