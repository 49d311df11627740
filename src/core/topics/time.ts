import type { Context } from '../context';
import { remembered } from '../insights/remembered';
import { readStudy } from '../insights/study';
import { readTopics } from '../insights/topics';
import { lessonKind, logKind } from '../lessons/records';
import { timeStamp } from '../sessions';

/** All the minutes ever studied, by the topic's folder. The sidebar shows them at every start. */
export function minutesByTopic(context: Context): Map<string, number> {
  const sources = { kinds: [logKind, lessonKind], others: [timeStamp(context)] };
  const totals = remembered(context, 'topic-minutes', sources, () => {
    const minutes = new Map<string, number>();
    for (const row of readStudy(context, readTopics(context)).time) {
      minutes.set(row.topic, (minutes.get(row.topic) ?? 0) + row.minutes);
    }
    return [...minutes];
  });
  return new Map(totals);
}
