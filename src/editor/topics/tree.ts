import { counted } from '../../formats/words/counted';
import { durationText } from '../../formats/words/duration';
import type { ResultOf } from '../../service/api';
import type { Shell } from '../shell/shell';
import { createTree, type Row } from '../shell/tree';

type Topic = ResultOf<'topics.list'>['topics'][number];
export type TopicRow = Row<{ topic?: Topic; group: string | null }>;

export function showTopicTree(shell: Shell): void {
  createTree<NonNullable<TopicRow['data']>>(shell, 'etude.topics', {
    lasting: 'always',
    load: async () => rowsOf(await shell.call('topics.list')),
    async onDrop(dragged, target) {
      const group = target?.data?.group ?? null;
      for (const { data, context } of dragged) {
        if (data?.topic && context === 'topic')
          await shell.call('topics.save', { id: data.topic.id, group });
      }
    },
  });
}

function rowsOf({ groups, topics, estimated }: ResultOf<'topics.list'>): TopicRow[] {
  const rowsIn = (group: string | null) =>
    topics.filter((topic) => topic.group === group).map(topicRow);
  if (groups.length === 0) return [...rowsIn(null), ...estimated.map(estimateRow)];
  const grouped = [...groups, null]
    .map((group) => ({
      id: `group ${group ?? ''}`,
      label: group ?? 'Other',
      context: group === null ? undefined : 'group',
      children: rowsIn(group),
      data: { group },
    }))
    .filter(({ children, data }) => children.length > 0 || data.group !== null);
  return [...grouped, ...estimated.map(estimateRow)];
}

function estimateRow(topic: ResultOf<'topics.list'>['estimated'][number]): TopicRow {
  const { id, confidence, level, answers } = topic;
  return {
    ...topicRow(topic),
    description: `${confidence}/10, estimated`,
    tooltip: `${id}\nAbout ${confidence} of 10 (${level}), from ${counted(answers, 'answer')}\nEdit the topic to set it yourself`,
    color: 'descriptionForeground',
    context: 'estimate',
  };
}

function topicRow(topic: Topic): TopicRow {
  const { id, confidence, level, minutes, group } = topic;
  const time = minutes > 0 ? durationText(minutes) : undefined;
  return {
    id: `topic ${id}`,
    label: id,
    description: [`${confidence}/10`, time].filter(Boolean).join(' · '),
    tooltip: `${id}\nConfidence ${confidence} of 10 (${level})\n${time ? `${time} studied` : 'Not studied yet'}`,
    icon: { junior: 'circle-large', mid: 'color-mode', senior: 'circle-large-filled' }[level],
    context: 'topic',
    data: { topic, group },
  };
}
