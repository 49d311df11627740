import { InvalidArgumentError } from 'commander';
import type { Call } from '../../service/api';
import type { EtudeCommand, Output } from '../command';
import { table } from '../output';

/** A command that changes the map then prints the list that it changed. */
export function registerTopics(program: EtudeCommand): void {
  const topics = program.command('topics').description('the knowledge map');
  topics.command('list').description('list the topics').serviceAction(listTopics);
  topics
    .command('set <topic>')
    .alias('add')
    .description('add a topic, or change it')
    .option('--confidence <0-10>', 'how well you know it', readConfidence)
    .option('--group <name>', 'its group, or Other for none')
    .serviceAction((call, id: string, flags: { confidence?: number; group?: string }) =>
      call('topics.save', { id, ...flags }).then(() => listTopics(call)),
    );
  topics
    .command('rename <topic> <name>')
    .description('rename a topic')
    .serviceAction((call, id: string, to: string) =>
      call('topics.rename', { id, to }).then(() => listTopics(call)),
    );
  topics
    .command('remove <topic>')
    .description('stop tracking a topic')
    .serviceAction((call, id: string) =>
      call('topics.remove', { id }).then(() => listTopics(call)),
    );

  const groups = program.command('groups').description('the groups of topics');
  groups.command('list').description('list the groups').serviceAction(listGroups);
  groups
    .command('add <name>')
    .description('add a group')
    .serviceAction((call, name: string) =>
      call('topics.addGroup', { name }).then(() => listGroups(call)),
    );
  groups
    .command('rename <group> <name>')
    .description('rename a group')
    .serviceAction((call, name: string, to: string) =>
      call('topics.renameGroup', { name, to }).then(() => listGroups(call)),
    );
  groups
    .command('remove <group>')
    .description('remove a group and keep its topics')
    .serviceAction((call, name: string) =>
      call('topics.removeGroup', { name }).then(() => listGroups(call)),
    );
}

async function listTopics(call: Call): Promise<Output> {
  const { topics, estimated } = await call('topics.list');
  const all = [...topics, ...estimated];
  const rows = all.map((topic) => [
    topic.id,
    'estimated' in topic ? `${topic.confidence} (estimated)` : topic.confidence,
    topic.group,
    topic.minutes,
  ]);
  const text = table(['Topic', 'Confidence', 'Group', 'Minutes'], rows, 'No topics are tracked.');
  return { json: all, text, sources: 'topics' };
}

async function listGroups(call: Call): Promise<Output> {
  const { groups } = await call('topics.list');
  const text = groups.join('\n') || 'There are no groups.';
  return { json: groups, text, sources: 'topics' };
}

function readConfidence(text: string): number {
  if (!/^(10|\d)$/.test(text)) throw new InvalidArgumentError('Give a whole number from 0 to 10.');
  return Number(text);
}
