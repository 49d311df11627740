import { counted } from '../../formats/words/counted';
import { studyDay, studyDayOfWallTime } from '../calendar';
import { findItem, questionKey } from '../cards/library';
import { questionAnswered } from '../cards/studying';
import type { Context } from '../context';
import { readEvents, type Event, type EventKind } from '../events';
import { listResults, type Result } from '../practice/results';
import { questionReviewed, tallyOf } from '../review/reviews';
import { GENERAL_TOPIC, sittingsOf, splitOf, withActivities, type Session } from '../sessions';
import {
  debriefed,
  minutesOf,
  subjectOf,
  undebriefedSessions,
  type DebriefScope,
} from './debrief-scope';
import { gapOf } from './lifecycle';
import { CURRENT, folderOf, keyOf, milestoneTicked, struggleMarked } from './records';
import { lessonStudied } from './restarts';

export type DebriefDraft = ReturnType<typeof draftDebrief>;

const RESULT_NAMES = { exam: 'Exam', quiz: 'Quiz', exercise: 'Exercise' };

/** A debrief filled in from what happened. */
export function draftDebrief(context: Context, sitting: DebriefScope) {
  const sessions = undebriefedSessions(context, sitting);
  const found = lessonStudied(context, sitting, sessions);
  const lesson = found?.value;
  const earlier = readEvents(context, debriefed, { subject: subjectOf(sitting) });
  const days = daysOf(context, sitting, sessions);
  const since = Date.parse(earlier.at(-1)?.at ?? '1970');
  const during = <Data extends object>(kind: EventKind<Data>) =>
    readEvents(context, kind, days).filter(({ at }) => Date.parse(at) > since);
  const key = lesson && keyOf(lesson);
  const ofLesson = (events: Event<{ milestone: string }>[]) =>
    unique(events.filter(({ subject }) => subject === key).map(({ milestone }) => milestone));
  const milestones = lesson?.milestones ?? [];
  const ticked = ofLesson(during(milestoneTicked));
  // Before the first debrief every tick is new, those made in the file too.
  const isNew = (title: string) => lesson?.sessionLog.length === 0 || ticked.includes(title);
  const completed = milestones.flatMap(({ done, title }) => (done && isNew(title) ? title : []));
  const cards = cardsAnswered(
    context,
    during(questionAnswered).filter(({ scope, at }) => scope === key || isWithin(sessions, at)),
  );
  const { reviewed, again } = tallyOf(
    during(questionReviewed).filter(({ at }) => isWithin(sessions, at)),
  );
  const aside = sessions.filter(({ topic }) => !lesson || topic !== folderOf(lesson));
  const files = unique(sessions.flatMap((session) => session.files));
  const next = milestones.find(({ done }) => !done)?.title;
  const titlesOf = (some: typeof cards) => some.map(({ title }) => title);

  return {
    sitting,
    /** Differs for each debrief, so that what was typed into one does not turn up in the next. */
    key: `${subjectOf(sitting)}:${earlier.length}`,
    isTimed: sessions.length > 0,
    minutes: minutesOf(sessions),
    sittings: sittingsOf(sessions).map(({ minutes }) => minutes),
    topics: splitOf(sessions),
    isActive: found?.path === CURRENT && lesson?.status === 'in_progress',
    milestones,
    gap: (lesson && gapOf(context, lesson)) ?? '',
    completed,
    workedOn: [
      ...unique([...completed, ...titlesOf(cards), ...activityLines(context, aside)]),
      ...resultLines(listResults(context, days), sessions),
      ...(reviewed > 0 ? [`Review: ${counted(reviewed, 'question')}, ${again} again`] : []),
      ...(files.length > 0 ? [`Files: ${files.join(', ')}`] : []),
    ],
    keyLearnings: cards.flatMap(({ summary, isMissed }) => (summary && !isMissed ? [summary] : [])),
    struggledWith: unique([
      ...ofLesson(during(struggleMarked)),
      ...titlesOf(cards.filter(({ wasEverWrong }) => wasEverWrong)),
    ]),
    stillFuzzy: titlesOf(cards.filter(({ isMissed }) => isMissed)),
    nextSteps: next === undefined ? [] : [next],
  };
}

/** From the sitting's day to the one on which its last session ended. */
function daysOf(context: Context, { day }: DebriefScope, sessions: Session[]) {
  const ends = sessions.map(({ end }) =>
    end ? studyDayOfWallTime(context, end) : studyDay(context),
  );
  return { fromDay: day, toDay: [day, ...ends].sort().at(-1) };
}

/** A card's first question is asked before its explanation, so a miss there is no struggle. */
function cardsAnswered(context: Context, answers: Event<{ correct: boolean }>[]) {
  const cardOf = (subject: string) => subject.slice(0, subject.indexOf('#'));
  return unique(answers.map(({ subject }) => cardOf(subject))).flatMap((id) => {
    const card = findItem(context, id)?.item;
    if (card?.kind !== 'card') return [];
    const own = answers.filter(({ subject }) => cardOf(subject) === id);
    const later = own.filter(
      ({ subject }) => subject !== questionKey(id, card.questions[0]?.id ?? ''),
    );
    const telling = later.length > 0 ? later : own;
    const lastResults = new Map(telling.map(({ subject, correct }) => [subject, correct]));
    return {
      title: card.title,
      summary: card.summary,
      wasEverWrong: telling.some(({ correct }) => !correct),
      isMissed: [...lastResults.values()].includes(false),
    };
  });
}

/** A line for each exam, quiz and exercise that was graded in the sessions, with its last score. */
function resultLines(results: Result[], sessions: Session[]): string[] {
  const lines = results
    .filter(({ file }) => {
      const [, hour, minute] = /([^/]+T\d\d)(\d\d)\.feedback\.md$/.exec(file ?? '') ?? [];
      return hour !== undefined && isWithin(sessions, `${hour}:${minute}`);
    })
    .map(({ kind, title, score, total }) => {
      const name = RESULT_NAMES[kind];
      const subject = title.startsWith(name) ? title : `${name}: ${title}`;
      return [subject, total ? `${subject}, ${score} of ${total}` : subject] as const;
    });
  return [...new Map(lines).values()];
}

/** What pages and agents logged, without the running counts of reviews and the raw results. */
function activityLines(context: Context, sessions: Session[]): string[] {
  return sessions.flatMap((session) =>
    withActivities(context, session)
      .activities.filter(({ kind, by, detail }) => {
        const isReview =
          session.topic === GENERAL_TOPIC && /^(Review|\d+ reviewed, .*)$/.test(detail);
        const isResult =
          by === 'app' &&
          (['exam', 'quiz', 'feedback'].includes(kind) || / \d+\/\d+$/.test(detail));
        return !isReview && !isResult;
      })
      .map(({ kind, detail }) => detail || kind),
  );
}

/** `time` is a wall time, to the minute or finer. */
function isWithin(sessions: Session[], time: string): boolean {
  const minute = time.slice(0, 16);
  return sessions.some(({ start, end }) => start <= minute && minute <= (end ?? minute));
}

function unique(values: string[]): string[] {
  return [...new Set(values)];
}
