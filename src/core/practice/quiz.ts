import type { Card, Level } from '../../formats/library/types';
import type { Edge } from '../../formats/progress/log';
import { slugOf } from '../../formats/words/slug';
import { allCards } from '../cards/library';
import type { Context } from '../context';
import { confidenceOf } from '../topics/confidence';
import { levelAt } from '../topics/knowledge';
import { meanConfidence } from '../topics/likelihood';
import {
  findingsOf,
  isRight,
  itemOf,
  scoreOf,
  shuffled,
  type Answered,
  type Item,
} from './sittings';

const MOST_QUESTIONS = 8;
const FEWEST_QUESTIONS = 3;
const STEPS: Record<Level, number> = { junior: 1, mid: 2, senior: 3 };

/** Zero when the topic has too few questions to tell anything from. */
export function quizLength(context: Context, topic: string): number {
  const { length } = poolOf(context, topic);
  return length < FEWEST_QUESTIONS ? 0 : Math.min(length, MOST_QUESTIONS);
}

export function listQuizTopics(context: Context): string[] {
  const counts = new Map<string, number>();
  for (const card of allCards(context)) {
    counts.set(card.topic, (counts.get(card.topic) ?? 0) + itemsOf(card).length);
  }
  return [...counts].flatMap(([topic, count]) => (count < FEWEST_QUESTIONS ? [] : topic)).sort();
}

/**
 * One question, or none at the end. A right answer goes up a level and a miss goes down. Within the
 * level it prefers a new card, then a subject that was asked about once, as one answer says little.
 */
export function nextQuizItem(
  context: Context,
  topic: string,
  answered: Answered[],
  seed: string,
): Item[] {
  if (answered.length >= quizLength(context, topic)) return [];
  const last = answered.at(-1);
  const target = last
    ? STEPS[last.level] + (isRight(last) ? 1 : -1)
    : STEPS[levelAt(confidenceOf(context, topic))];
  const subjectOf = subjectsIn(context, topic);
  const cost = (item: Item) =>
    Math.abs(STEPS[item.level] - target) * 4 +
    (answered.some(({ card }) => card === item.card) ? 2 : 0) +
    (answered.filter((other) => subjectOf(other) === subjectOf(item)).length === 1 ? 0 : 1);
  const isNew = (item: Item) =>
    !answered.some(({ card, question }) => card === item.card && question.id === item.question.id);
  const unasked = shuffled(poolOf(context, topic).filter(isNew), seed);
  return unasked.sort((a, b) => cost(a) - cost(b)).slice(0, 1);
}

export function quizOutcome(context: Context, topic: string, answered: Answered[]) {
  const subjectOf = subjectsIn(context, topic);
  const ceiling = hardestPassed(answered) + 1;
  const edges = [...new Set(answered.map(subjectOf))].sort().map((subject): Edge => {
    const own = answered.filter((item) => subjectOf(item) === subject);
    return { subject, level: edgeOf(own, ceiling) };
  });
  return { edges, score: scoreOf(answered), proposed: proposeConfidence(answered) };
}

export function quizRecord(context: Context, topic: string, answered: Answered[]) {
  const { edges, score, proposed } = quizOutcome(context, topic, answered);
  const feedback = `Proposed confidence: ${proposed} of 10.`;
  const findings = findingsOf(answered);
  return { topic, edges, score, feedback, findings, unaided: true, units: [], by: 'app' as const };
}

/**
 * The level, 1 to 5, at which knowledge of a subject ends. A right junior, mid or senior answer
 * gives 2, 3 or 4, less one for a miss that was no harder. A senior one and another, with no miss,
 * give 5. With misses alone it is below the easiest of them.
 */
function edgeOf(answered: Answered[], ceiling: number): number {
  const passed = hardestPassed(answered);
  const easiestMissed = Math.min(
    ...answered.filter((item) => !isRight(item)).map(({ level }) => STEPS[level]),
  );
  if (passed === 0) return Math.min(easiestMissed, ceiling);
  if (easiestMissed <= passed) return passed;
  return passed === STEPS.senior && answered.length > 1 ? 5 : passed + 1;
}

function proposeConfidence(answered: Answered[]): number {
  const mean = meanConfidence(
    answered.map((item) => ({ level: item.level, correct: isRight(item) })),
  );
  // Easy questions alone cannot show more than the start of the next level.
  return Math.min(Math.round(mean), hardestPassed(answered) * 3 + 1);
}

function hardestPassed(answered: Answered[]): number {
  return Math.max(0, ...answered.filter(isRight).map(({ level }) => STEPS[level]));
}

/** A card's subject is the tag that it shares with most others, so that subjects are few. */
function subjectsIn(context: Context, topic: string): (item: Item) => string {
  const cards = cardsOn(context, topic);
  const counts = new Map<string, number>();
  for (const tag of cards.flatMap(({ tags }) => tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const commonest = (tags: string[]) =>
    tags.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))[0];
  const subjects = new Map(cards.map(({ id, tags }) => [id, commonest(tags)]));
  return ({ card }) => slugOf(subjects.get(card) ?? topic);
}

function poolOf(context: Context, topic: string): Item[] {
  return cardsOn(context, topic).flatMap(itemsOf);
}

/** Explanations are left out: a level should not rest on the user's own marking. */
function itemsOf(card: Card): Item[] {
  return card.questions
    .filter(({ kind }) => kind !== 'explain')
    .map((question) => itemOf(card, question));
}

function cardsOn(context: Context, topic: string): Card[] {
  return allCards(context).filter((card) => card.topic === topic);
}
