import type { Context } from '../context';
import { readStudy } from '../insights/study';
import { readTopics } from '../insights/topics';
import { lessonKind, logKind } from '../lessons/records';
import { timeStamp } from '../sessions';
import { renameStamp } from './renames';

/** All the minutes ever studied, by the topic's folder. The sidebar shows them at every start. */
export function minutesByTopic(context: Context): Map<string, number> {
  const { documents, lines } = context;
  const kinds = [logKind, lessonKind].map((kind) => documents.stamp(kind));
  const stamp = [timeStamp(context), renameStamp(context), ...kinds];
  const totals = lines.keep('topics:minutes', stamp.join(), () => {
    const minutes = new Map<string, number>();
    for (const row of readStudy(context, readTopics(context)).time) {
      minutes.set(row.topic, (minutes.get(row.topic) ?? 0) + row.minutes);
    }
    return [...minutes];
  });
  return new Map(totals);
}
