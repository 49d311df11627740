import { debriefed, subjectOf } from '../../../src/core/lessons/debrief-scope';
import { ARCHIVE, CURRENT } from '../../../src/core/lessons/records';
import { sessionKey } from '../../../src/core/sessions/tracking';
import type { Lesson } from '../../../src/formats/lessons/lesson';
import { writeLog } from '../../../src/formats/lessons/log';
import { freeName, slugOf } from '../../../src/formats/words/slug';
import { lessonFile } from '../../support/lesson-file';
import type { Course } from './sessions';
import type { World } from './world';

const MILESTONES = 5;
/** The active lesson has one step with a card: a library card of middling size, with code. */
export const CARD_STEP = { index: 3, link: '../cards/ts-excess-properties.md' };

/** Every lesson but the last is closed. Each log covers a few of its lesson's sessions. */
export function addLessons(world: World, courses: Course[]): void {
  const { files, words, sentence, random } = world;
  for (const course of courses) {
    const { title, topic, sessions } = course;
    const isActive = course === courses.at(-1);
    const status = isActive ? 'in_progress' : random() < 0.9 ? 'completed' : 'postponed';
    const closed = isActive ? undefined : sessions.at(-1).day;
    const sessionLog = addLogs(world, course);
    const lesson: Lesson = {
      title,
      status,
      started: sessions[0].day,
      closed,
      style: 'guided',
      sessionMinutes: 60,
      topicId: topic,
      gapAddressed: topic,
      sessions: sessionLog.length,
      milestones: Array.from({ length: MILESTONES }, (_, index) => ({
        title: `Step ${index + 1}: ${words(3)}`,
        done: status === 'completed' || index < 2,
        link: isActive && index === CARD_STEP.index ? CARD_STEP.link : undefined,
      })),
      sessionLog,
      keyLearnings: isActive ? [] : [sentence(), sentence()],
      stillFuzzy: isActive ? [] : [words(2)],
    };
    files.set(isActive ? CURRENT : `${ARCHIVE}${closed}-${slugOf(title)}.md`, lessonFile(lesson));
  }
}

function addLogs(world: World, { title: lesson, topic, sessions }: Course): Lesson['sessionLog'] {
  const { size, files, words, sentence, record } = world;
  const span = Math.ceil(size.sessions / size.logs);
  return Array.from({ length: Math.ceil(sessions.length / span) }, (_, index) => {
    const covered = sessions.slice(index * span, (index + 1) * span);
    const { day, end } = covered.at(-1);
    const [milestone, struggled, next] = [words(3), words(2), sentence(5)];
    const text = writeLog({
      date: day,
      lesson,
      topicId: topic,
      milestone,
      sessionNumber: index + 1,
      minutes: covered.reduce((sum, { minutes }) => sum + minutes, 0),
      sessionIds: covered.map(({ id }) => id),
      workedOn: [sentence(20)],
      keyLearnings: [sentence(), sentence()],
      struggledWith: [struggled],
      stillFuzzy: [words(2)],
      nextSteps: [next],
    });
    files.set(`${freeName(`logs/${day}`, (name) => files.has(`${name}.md`))}.md`, text);
    for (const session of covered) {
      const subject = subjectOf({ lesson, day: session.day });
      record(debriefed, {
        subject,
        instant: end,
        sessions: [sessionKey(slugOf(topic), session.id)],
      });
    }
    return { number: index + 1, date: day, completed: milestone, struggled, next };
  });
}
