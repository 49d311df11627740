import type { Question } from '../../formats/library/types';
import { questionKey } from '../cards/library';
import { cardRead } from '../cards/studying';
import type { Context } from '../context';
import { readEvents } from '../events';
import { stored } from '../figures';
import { cardlessKey, cardlessQuestion, metIdeas, type MetIdea } from '../study/returning';
import { cardOutlines, fuzzyEntries, fuzzyQuestion, looseText, type CardOutline } from './sources';

/** Something that the user has met, and that Review brings back. */
export interface Idea {
  /** The card's id, or the key of an entry that has no card. */
  card: string;
  title: string;
  topic: string;
  /** When it was read, or last marked as fuzzy. */
  since: string;
  isFuzzy: boolean;
  /** The questions that take turns. Each is `<card>#<question>`, or just `card`. */
  keys: string[];
  /** Set when it was met on the user's own code, where it is then asked again. */
  met?: MetIdea;
}

interface Source {
  /** Oldest first. They must survive JSON. */
  ideas(context: Context, cards: Map<string, CardOutline>): Idea[];
  /** For a key of its own, which is no card's question. */
  question?(context: Context, key: string): Question | undefined;
}

/** Kept apart from the ideas, which every update works out again with its new library. */
const lastReadings = stored('last readings', (context) => [
  ...new Map(readEvents(context, cardRead).map(({ subject, day }) => [subject, day])),
]);

const cardsRead: Source = {
  ideas: (context, cards) =>
    lastReadings(context).flatMap(([id, day]) => {
      const card = cards.get(id);
      return card ? [ideaOf(card, day)] : [];
    }),
};

const stillFuzzy: Source = {
  ideas(context, cards) {
    const entries = fuzzyEntries(context);
    const asking =
      entries.length > 0 ? [...cards.values()].filter(({ questions }) => questions.length > 0) : [];
    const byTitle = new Map(asking.map((card) => [looseText(card.title), card]));
    return entries.map(({ key, text, topic, day }) => {
      const card = byTitle.get(looseText(text));
      const idea = card
        ? ideaOf(card, day)
        : { card: key, title: text, topic, since: day, keys: [key] };
      return { ...idea, isFuzzy: true };
    });
  },
  question: (context, key) => (key.includes('#') ? undefined : fuzzyQuestion(context, key)),
};

const ownCode: Source = {
  ideas: (context, cards) =>
    metIdeas(context).map((met) => {
      const { idea, title, topic, since } = met;
      const card = cards.get(met.card ?? idea);
      if (card?.questions.length) return { ...ideaOf(card, since), met };
      const key = cardlessKey(idea);
      return { card: key, title, topic, since, isFuzzy: false, keys: [key], met };
    }),
  question: cardlessQuestion,
};

/** Where two give the same card, the later one wins, in what both of them say. */
const SOURCES = [ownCode, cardsRead, stillFuzzy];

export const readIdeas = stored('ideas', (context): Idea[] => {
  const cards = cardOutlines(context);
  const ideas = new Map<string, Idea>();
  for (const idea of SOURCES.flatMap((source) => source.ideas(context, cards))) {
    ideas.set(idea.card, { ...ideas.get(idea.card), ...idea });
  }
  return [...ideas.values()];
});

/** Nothing when the key is that of a card's question. */
export function ownQuestion(context: Context, key: string): Question | undefined {
  return SOURCES.map((source) => source.question?.(context, key)).find(Boolean);
}

function ideaOf({ id, title, topic, questions }: CardOutline, since: string): Idea {
  const keys = questions.map((question) => questionKey(id, question));
  return { card: id, title, topic, since, isFuzzy: false, keys };
}
