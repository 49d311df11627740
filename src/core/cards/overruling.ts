import { UserError } from '../../calls/errors';
import { dropSessionStruggle, dropStruggle } from '../../formats/lessons/struggles';
import type { Card, Question } from '../../formats/library/types';
import { patchInsights } from '../../formats/reports/insights';
import { slugOf } from '../../formats/words/slug';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import { readEvents, recordEvent, undoEvent } from '../events';
import { findWritten, INSIGHTS } from '../insights/written';
import { activeLesson, CURRENT, logKind, patchDocument, struggleMarked } from '../lessons/records';
import { gradeAnswer, overruled } from './answers';
import { attemptsAt, questionAnswered } from './studying';

/** Replaces the last answer by a right one of the same time, so that all who read it follow. */
export function overruleAnswer(
  context: Context,
  card: Card,
  question: Question,
  scope: string,
): void {
  const attempts = attemptsAt(context, card, question, scope);
  const tried = attempts.findLast(({ answer }) => answer);
  if (!tried?.answer) throw new UserError('This question has not been answered yet.');
  if (tried.correct) return;
  const { subject, hints, answer, at } = tried;
  const { correct } = overruled(gradeAnswer(question, answer));
  for (const { id } of attempts.slice(attempts.indexOf(tried))) undoEvent(context, id);
  const replacement = { scope, correct, hints, answer, overruled: true };
  recordEvent(context, questionAnswered, { subject, instant: Date.parse(at), ...replacement });

  // The first question comes before the explanation, so a miss there is no struggle.
  const telling = card.questions.length > 1 ? card.questions.slice(1) : card.questions;
  const isClear = (each: Question) =>
    attemptsAt(context, card, each, scope).every((attempt) => attempt.correct);
  if (telling.includes(question) && telling.every(isClear)) {
    withdrawStruggle(context, { title: card.title, day: tried.day, scope });
  }
}

/**
 * Takes a card out of the struggles that a debrief has already written for the active lesson.
 * Only entries that are the card's title go, since any other wording is the user's own.
 */
function withdrawStruggle(
  context: Context,
  { title, day, scope }: { title: string; day: string; scope: string },
): void {
  const lesson = activeLesson(context);
  const marks = readEvents(context, struggleMarked, { subject: scope, fromDay: day, toDay: day });
  if (!lesson || marks.some(({ milestone }) => milestone === title)) return;
  const log = context.documents
    .records(logKind, { key: slugOf(lesson.title), fromDay: day, toDay: day })
    .findLast(({ value }) => [...value.struggledWith, ...value.stillFuzzy].includes(title));
  if (!log) return;
  patchDocument(context, log.path, (text) => dropStruggle(text, title));
  patchDocument(context, CURRENT, (text) =>
    dropSessionStruggle(text, log.value.sessionNumber, title),
  );

  const written = findWritten(context);
  if (!written || !log.value.struggledWith.includes(title)) return;
  const struggles = written.struggles
    .map((each) => (each.theme === title ? { ...each, sessions: each.sessions - 1 } : each))
    .filter(({ theme, sessions }) => theme !== title || sessions > 0);
  const updated = written.updated ?? studyDay(context);
  patchDocument(context, INSIGHTS, (text) =>
    patchInsights(text, { ...written, updated, struggles }),
  );
}
