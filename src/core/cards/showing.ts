import type { Card, Question } from '../../formats/library/types';
import type { Context } from '../context';
import { confidenceOf } from '../topics/confidence';
import {
  gradeAnswer,
  overruled,
  presentQuestion,
  revealAnswer,
  type Answer,
  type PresentedQuestion,
  type Revealed,
  type Verdict,
} from './answers';
import { attemptsAt, type Attempt } from './studying';

export interface StudiedQuestion {
  question: PresentedQuestion;
  /** The answer and its explanation, for a page that shows it as a worked example. */
  worked: Revealed;
  attempts: number;
  last?: { answer?: Answer; shown: Revealed & Partial<Verdict>; gaveUp: boolean };
}

export type StudiedCard = ReturnType<typeof studyCard>;

/** A card as a page shows it, with the answers given in this scope. */
export function studyCard(context: Context, card: Card, scope: string) {
  const confidence = confidenceOf(context, card.topic);
  const questions = card.questions.map((question): StudiedQuestion => {
    const given = attemptsAt(context, card, question, scope);
    return {
      question: presentQuestion(withHintsFor(confidence, question), `${scope} ${card.id}`),
      worked: revealAnswer(question),
      attempts: given.length,
      last: resultOf(question, given),
    };
  });
  const ran = card.ran?.filter((id) => card.questions.some((question) => question.id === id));
  // Triggers are most of a card's size, and no page shows them.
  return { ...card, questions, ran, triggers: undefined, cues: undefined };
}

/** There are fewer hints as confidence grows. */
export function withHintsFor<Hinted extends { hints: string[] }>(
  confidence: number,
  item: Hinted,
): Hinted {
  if (confidence <= 3) return item;
  return { ...item, hints: item.hints.slice(0, confidence <= 6 ? 2 : confidence <= 9 ? 1 : 0) };
}

/** Someone who gave up after a typed try sees that try beside the answer, and may overrule it. */
function resultOf(question: Question, attempts: Attempt[]): StudiedQuestion['last'] {
  if (attempts.length === 0) return undefined;
  const gaveUp = attempts.at(-1)?.answer === undefined;
  const tried = attempts.findLast(({ answer }) => answer);
  try {
    const verdict = tried?.answer && gradeAnswer(question, tried.answer);
    if (!verdict || (gaveUp && !verdict.difference))
      return { shown: revealAnswer(question), gaveUp };
    const shown = tried.overruled && verdict.difference ? overruled(verdict) : verdict;
    return { answer: tried.answer, shown, gaveUp };
  } catch {
    // The card was edited since, and the answer no longer fits it. The question is asked again.
    return undefined;
  }
}
