import { byDay } from '../calendar';
import { questionAnswered } from '../cards/studying';
import type { Context } from '../context';
import { readEvents } from '../events';
import { stored } from '../figures';
import { listResults, type Result } from '../practice/results';
import { cardOutlines } from '../review/sources';
import { groupBy } from './range';
import { readTopics, type Topics } from './topics';

/** How one exercise, exam or card went on one day. */
export interface Check {
  day: string;
  topic: string;
  title: string;
  outcome: 'unaided' | 'passed' | 'failed';
  file?: string;
}

const EXAM_PASS_MARK = 0.7;

/** Exercises, exams and cards, oldest first. */
export const listChecks = stored('checks', (context): Check[] => {
  const topics = readTopics(context);
  return [...resultChecks(context, topics), ...cardChecks(context, topics)].sort(byDay);
});

export function cardOf(question: string): string {
  const mark = question.indexOf('#');
  return mark < 0 ? question : question.slice(0, mark);
}

/** The day's last attempt counts. */
function resultChecks(context: Context, topics: Topics): Check[] {
  const scored = listResults(context).filter(({ kind, total }) => kind !== 'quiz' && total);
  const last = new Map(scored.map((each) => [`${each.day} ${each.topic} ${each.name}`, each]));
  return [...last.values()].map((result) => ({
    day: result.day,
    topic: topics.folder(result.topic),
    title: result.title,
    outcome: outcomeOf(result),
    file: result.file ?? `topics/${result.topic}/progress/log.md`,
  }));
}

/** An exam has no hints, so it is unaided unless its feedback says otherwise. */
function outcomeOf({ kind, score, total, unaided }: Result): Check['outcome'] {
  if ((score ?? 0) / (total ?? 1) < (kind === 'exam' ? EXAM_PASS_MARK : 1)) return 'failed';
  return (unaided ?? kind === 'exam') ? 'unaided' : 'passed';
}

/** A card's first question is asked before its explanation, so a miss there does not count. */
function cardChecks(context: Context, topics: Topics): Check[] {
  const outlines = cardOutlines(context);
  const answers = readEvents(context, questionAnswered);
  const days = groupBy(answers, ({ day, subject }) => `${day} ${cardOf(subject)}`);
  return [...days].flatMap(([key, all]): Check[] => {
    const card = outlines.get(key.slice('YYYY-MM-DD '.length));
    const telling = all.filter(({ subject }) => subject !== `${card?.id}#${card?.questions[0]}`);
    const [first] = telling;
    if (!card || !first) return [];
    const last = new Map(telling.map(({ subject, correct }) => [subject, correct]));
    const isUnaided = telling.every(({ correct, hints }) => correct && hints === 0);
    const isPassed = [...last.values()].every(Boolean);
    const outcome = isUnaided ? 'unaided' : isPassed ? 'passed' : 'failed';
    const topic = topics.folder(card.topic);
    return [{ day: first.day, topic, title: card.title, outcome }];
  });
}
