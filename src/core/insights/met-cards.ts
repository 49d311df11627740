import type { Card, LibraryItem } from '../../formats/library/types';
import { isMistake } from '../../formats/library/trigger-types';
import { byDay } from '../calendar';
import { findItem, ownItemKind } from '../cards/library';
import { cardRead } from '../cards/studying';
import { measuredLanguages } from '../coach/history';
import { cardTaught } from '../coach/records';
import { readEvents } from '../events';
import { stored } from '../figures';
import { withDistinctIds } from '../own-ids';
import { studyAnswered } from '../study/records';
import { patternsHash } from './commit-counts';

export type MetCard = ReturnType<typeof metCards>[number];

/** How far before a card its mistake is counted. */
export const DAYS_BEFORE = 91;

/**
 * The cards on a mistake that Etude can count, each with the day on which it was first met: from
 * the coach, by reading it in a lesson or alone, or as a question on the user's own code.
 */
export const metCards = stored('met cards', (context) => {
  const own = new Set(ownTriggeredCards(context));
  return firstMeetings(context).flatMap(([id, taught]) => {
    const mayHaveTrigger = own.has(id) || hasTrigger(context.library.find(id)?.item);
    const card = mayHaveTrigger ? findItem(context, id)?.item : undefined;
    if (!hasTrigger(card)) return [];
    return {
      card: id,
      title: card.title,
      topic: card.topic,
      taught,
      isInTerminal: card.triggers.some(({ kind }) => kind === 'terminal'),
      languages: measuredLanguages(card),
      patterns: patternsHash(card),
    };
  });
});

/** It reads no library, so an update need not go through these events again. */
const firstMeetings = stored('first meetings', (context) => {
  const meetings = [
    ...readEvents(context, cardTaught),
    ...readEvents(context, cardRead),
    // A question on another idea may only point to a card.
    ...readEvents(context, studyAnswered).filter(({ card, subject }) => card === subject),
  ];
  const newestFirst = meetings.sort(byDay).reverse();
  return [...new Map(newestFirst.map(({ subject, day }) => [subject, day]))];
});

/** Their ids, so that the many own cards with no trigger are not read each time. */
const ownTriggeredCards = stored('own triggered cards', (context) =>
  withDistinctIds(context, context.documents.records(ownItemKind)).flatMap(({ value }) =>
    hasTrigger(value) ? value.id : [],
  ),
);

function hasTrigger(item: LibraryItem | undefined): item is Card {
  return item?.kind === 'card' && item.triggers.some(isMistake);
}
