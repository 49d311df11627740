import { studyDay } from '../calendar';
import type { Context } from '../context';
import { readEvents } from '../events';
import { stored } from '../figures';
import { confidenceChanged, knowledgeOf } from '../topics/knowledge';
import { groupBy, within, type Range, type Scope } from './range';
import type { Topics } from './topics';

const MOST_LINES = 5;

export function confidenceChanges(context: Context, topics: Topics) {
  return changesById(context).map(topics.filed);
}

const changesById = stored('confidence changes', (context) =>
  readEvents(context, confidenceChanged).map(({ subject: topic, day, from, to, reason }) => {
    return { topic, day, from, to, reason };
  }),
);

/** Each step's closing confidence, for the topics that changed most often. Null before any record. */
export function confidenceBy(context: Context, topics: Topics, scope: Scope, steps: Range[]) {
  const today = studyDay(context);
  const histories = groupBy(confidenceChanges(context, topics), ({ topic }) => topic);
  return knowledgeOf(context)
    .topics.map(({ id, confidence }) => {
      const topic = topics.folder(id);
      const history = histories.get(topic) ?? [];
      const changes = history.filter(within(scope)).filter(({ from }) => from !== null).length;
      return { topic, name: id, confidence, history, changes };
    })
    .filter(({ topic }) => scope.topic === undefined || topic === scope.topic)
    .sort((a, b) => b.changes - a.changes || b.history.length - a.history.length)
    .slice(0, MOST_LINES)
    .map(({ topic, name, confidence, history }) => {
      const at = ({ toDay }: Range) =>
        toDay === today
          ? confidence
          : (history.findLast(({ day }) => day <= toDay)?.to ?? history[0]?.from ?? null);
      return { topic, name, values: steps.map(at) };
    });
}
