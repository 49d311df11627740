import { isSameTitle } from '../backlog';
import { byDay } from '../calendar';
import type { Context } from '../context';
import { activeTime, listSessions } from '../sessions';
import { groupBy } from './range';
import { logOutlines, type Topics } from './topics';

/** A session, or a log that stands for one. */
export interface Block {
  /** The same for the blocks of one sitting. */
  sitting: string;
  day: string;
  topic: string;
  lesson?: string;
  minutes: number;
  /** Wall times. A log has neither. */
  start?: string;
  end?: string;
  /** Its log, or else the file of its topic's sessions. */
  file: string;
  activities: string[];
}

export interface Study {
  blocks: Block[];
  time: { day: string; topic: string; kind: string; minutes: number }[];
}

const LOGGED = 'logged';

/**
 * All study, oldest first. A log that names no session counts as one, by its
 * duration, unless its lesson has a session that day.
 */
export function readStudy(context: Context, topics: Topics): Study {
  const sessions = listSessions(context);
  const sessionsByDay = groupBy(sessions, ({ day }) => day);
  const logs = logOutlines(context)
    .filter(({ date }) => date !== '')
    .map((log) => ({ ...log, topic: topics.ofLog(log) }));
  const logFiles = new Map(
    logs.flatMap(({ sessionIds, topic, file }) => sessionIds.map((id) => [`${topic} ${id}`, file])),
  );

  const hasSession = (log: (typeof logs)[number]) =>
    sessionsByDay
      .get(log.date)
      ?.some(({ lesson, topic }) =>
        lesson === undefined ? topics.folder(topic) === log.topic : isSameTitle(lesson, log.lesson),
      );
  const logged = logs
    .filter((log) => log.sessionIds.length === 0 && !hasSession(log))
    .map(({ date: day, topic, lesson, minutes, file }) => {
      return { sitting: file, day, topic, lesson, minutes, file, activities: [LOGGED] };
    });
  const timed = sessions.map((session): Block => {
    const { id, day, lesson, minutes, kinds, topic: folder } = session;
    const topic = topics.folder(folder);
    const file = logFiles.get(`${topic} ${id}`) ?? `topics/${folder}/progress/sessions.jsonl`;
    const { sitting, start, lastActive } = session;
    const end = session.end ?? lastActive;
    return { sitting, day, end, topic, lesson, minutes, start, file, activities: kinds };
  });
  const time = [
    ...activeTime(context).map(topics.filed),
    ...logged.map(({ day, topic, minutes }) => ({ day, topic, kind: LOGGED, minutes })),
  ];
  return { blocks: [...logged, ...timed].sort(byDay), time };
}

/** The blocks of each sitting, in the order of their starts. */
export function bySitting(blocks: Block[]): Block[][] {
  return [...groupBy(blocks, ({ sitting }) => sitting).values()];
}

export function daysOf({ blocks, time }: Study): Set<string> {
  return new Set([...blocks, ...time].map(({ day }) => day));
}

export function minutesOf(rows: readonly { minutes: number }[]): number {
  return rows.reduce((sum, { minutes }) => sum + minutes, 0);
}
