import type { DayLog } from '../../formats/lessons/log';
import { slugOf } from '../../formats/words/slug';
import { remembered, stored } from '../figures';
import { NO_LESSON } from '../lessons/debrief-scope';
import { lessonKind, logKind } from '../lessons/records';
import { GENERAL_TOPIC } from '../sessions';
import { knowledgeOf } from '../topics/knowledge';
import { followRenames } from '../topics/renames';

/** Sessions know a topic by its folder, cards by its id, and logs by a lesson. Figures use the folder. */
export type Topics = ReturnType<typeof readTopics>;

export const readTopics = remembered('topics', (context) => {
  const current = followRenames(context);
  const folders = new Map<string, string>();
  function folder(name: string): string {
    const slug = folders.get(name) ?? slugOf(current(name || GENERAL_TOPIC));
    folders.set(name, slug);
    return slug;
  }

  const { lessons, logs } = namedSubjects(context);
  const idsByTitle = new Map(lessons.map(({ title, topicId }) => [title, topicId]));
  const subjectOf = ({ topicId, lesson }: Pick<DayLog, 'topicId' | 'lesson'>) =>
    topicId ?? idsByTitle.get(lesson) ?? (lesson === NO_LESSON ? '' : lesson);
  const names = [
    ...logs.map(subjectOf),
    ...lessons.map(({ topicId, title }) => topicId ?? title),
    ...knowledgeOf(context).topics.map(({ id }) => id),
  ];
  const byFolder = new Map(names.map((name) => [folder(name), current(name)]));
  return {
    folder,
    filed: <Row extends { topic: string }>(row: Row): Row => ({ ...row, topic: folder(row.topic) }),
    ofLog: (log: Parameters<typeof subjectOf>[0]): string => folder(subjectOf(log)),
    nameOf: (topic: string): string => byFolder.get(topic) || topic,
  };
});

/** Only the title and topic of each lesson and log, which are far quicker to load than their records. */
const namedSubjects = stored('subjects', (context) => ({
  lessons: context.documents
    .records(lessonKind)
    .map(({ value: { title, topicId } }) => ({ title, topicId })),
  logs: logOutlines(context).map(({ lesson, topicId }) => ({ lesson, topicId })),
}));

/** Every log's header, without its notes. */
export const logOutlines = stored('logs', (context) =>
  context.documents.records(logKind).map(({ path: file, value }) => {
    const { date, lesson, topicId, minutes, sessionIds } = value;
    return { date, lesson, topicId, minutes, sessionIds, file };
  }),
);
