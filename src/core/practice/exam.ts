import type { Card, Question, Track } from '../../formats/library/types';
import { escapeLine } from '../../formats/markdown';
import type { Score } from '../../formats/progress/log';
import { heldBack } from '../cards/held-back';
import { findItem } from '../cards/library';
import type { Context } from '../context';
import { sumOf } from './results';
import { findingsOf, itemOf, scoreOf, shuffled, type Answered, type Item } from './sittings';

const MOST_CHECKED = 8;
const MOST_EXPLAINED = 2;

/**
 * The questions are those that the track held back, unless a card has too few to spare one.
 * Every card is asked about before any is asked twice. Explanations come last, since marking one
 * shows its rubric.
 */
export function examItems(context: Context, track: Track, seed: string): Item[] {
  const cards = cardsOf(context, track);
  const itemsOf = (card: Card) =>
    shuffled(
      examinable(card).map((question) => itemOf(card, question)),
      seed,
    );
  const checked = cards
    .flatMap((card) =>
      itemsOf(card)
        .filter((item) => !isExplained(item))
        .map((item, round) => ({ item, round })),
    )
    .sort((a, b) => a.round - b.round)
    .slice(0, Math.max(MOST_CHECKED, cards.length))
    .map(({ item }) => item);
  const written = cards.flatMap(itemsOf).filter(isExplained);
  const summarised = cards
    .filter(({ summary }) => summary !== '')
    .map((card) => itemOf(card, askSummary(card)));
  const explained = written.length > 0 ? written : shuffled(summarised, seed);
  return [...shuffled(checked, seed), ...explained.slice(0, MOST_EXPLAINED)];
}

/** `choice` counts the questions that grade themselves, and `rubric` the points in explanations. */
export function examScores(answered: Answered[]): { choice: Score; rubric?: Score } {
  const points = answered.map(({ question, answer }) => {
    if (question.kind !== 'explain') return undefined;
    const ticked = answer?.kind === 'explain' ? answer.ticked : [];
    const made = question.rubric.filter((_, index) => ticked.includes(index));
    return { met: made.length, total: question.rubric.length };
  });
  return {
    choice: scoreOf(answered.filter((item) => !isExplained(item))),
    rubric: sumOf(...points),
  };
}

export function examRecord(context: Context, track: Track, answered: Answered[]) {
  return {
    ...examScores(answered),
    topic: track.topic,
    name: track.id,
    title: track.title,
    feedback: '',
    findings: findingsOf(answered),
    unaided: true,
    units: cardsOf(context, track).map(({ title }) => title),
    by: 'app' as const,
  };
}

function examinable(card: Card): Question[] {
  const unseen = heldBack(card);
  return unseen.length > 0 ? unseen : card.questions;
}

function cardsOf(context: Context, track: Track): Card[] {
  return track.steps
    .map((id) => findItem(context, id)?.item)
    .filter((item) => item?.kind === 'card');
}

/** Stands in when no card of the track has a question to explain. */
function askSummary({ title, summary }: Card): Question {
  const plain = (text: string) => escapeLine(text, '*_`[]');
  return {
    kind: 'explain',
    id: 'summary',
    prompt: `Explain to a colleague why this matters: **${plain(title)}**`,
    rubric: [plain(summary)],
    hints: [],
    explanation: '',
  };
}

function isExplained({ question }: Item): boolean {
  return question.kind === 'explain';
}
