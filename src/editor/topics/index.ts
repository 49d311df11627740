import type { Reversal } from '../../core/reversal';
import { keepContextKeys } from '../shell/context-keys';
import { offerUndo, withoutIcons } from '../shell/messages';
import { askChoice, askChoiceOrText, askLine, askWhich } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import { MEANINGS, showHistory } from './confidence';
import { showTopicTree, type TopicRow } from './tree';

const UNTRACKED = 3;

export function registerTopics(shell: Shell): void {
  showTopicTree(shell);
  keepContextKeys(shell, async () => {
    const { topics, groups } = await shell.call('topics.list');
    return { hasTopics: topics.length > 0, hasGroups: groups.length > 0 };
  });
  const offerUndoOf = (message: string, reversal: Reversal) =>
    offerUndo(shell.log, message, () => shell.call('topics.undoRemove', reversal));
  const topicOf = async (title: string, row?: TopicRow) =>
    row?.data?.topic ?? askWhich(title, (await shell.call('topics.list')).topics, ({ id }) => id);
  const groupOf = async (title: string, row?: TopicRow) =>
    row?.data?.group ?? askWhich(title, (await shell.call('topics.list')).groups, (name) => name);

  shell.command('etude.addTopic', async (row?: TopicRow) => {
    const id = await askLine({
      title: 'Add Topic',
      prompt: 'A few words',
      placeHolder: 'typescript',
    });
    const old = await shell.call('topics.find', { id });
    const subject = old ? `${old.id} is already tracked` : id;
    const confidence = await askConfidence(subject, old?.confidence ?? UNTRACKED);
    const isPlaced = row?.context === 'group' && !old;
    const group = isPlaced ? row.data?.group : await askGroup(shell, id, old?.group ?? null);
    await shell.call('topics.save', { id, confidence, group });
  });
  shell.command('etude.editTopic', async (row?: TopicRow) => {
    const { id, ...old } = await topicOf('Edit Topic', row);
    const confidence = await askConfidence(id, old.confidence);
    const group = row?.context === 'estimate' ? undefined : await askGroup(shell, id, old.group);
    await shell.call('topics.save', { id, confidence, group });
  });
  shell.command('etude.showConfidenceHistory', async (row?: TopicRow) =>
    showHistory(shell, await topicOf('Show Confidence History', row)),
  );
  shell.command('etude.renameTopic', async (row?: TopicRow) => {
    const { id } = await topicOf('Rename Topic', row);
    const to = await askLine({ title: 'Rename Topic', value: id });
    await shell.call('topics.rename', { id, to });
  });
  shell.command('etude.removeTopic', async (row?: TopicRow) => {
    const { id } = await topicOf('Remove Topic', row);
    const reversal = await shell.call('topics.remove', { id });
    offerUndoOf(`Removed the topic ${id}.`, reversal);
  });

  shell.command('etude.addGroup', async () => {
    const name = await askLine({ title: 'Add Group', placeHolder: 'Backend' });
    await shell.call('topics.addGroup', { name });
  });
  shell.command('etude.renameGroup', async (row?: TopicRow) => {
    const name = await groupOf('Rename Group', row);
    const to = await askLine({ title: 'Rename Group', value: name });
    await shell.call('topics.renameGroup', { name, to });
  });
  shell.command('etude.removeGroup', async (row?: TopicRow) => {
    const name = await groupOf('Remove Group', row);
    const reversal = await shell.call('topics.removeGroup', { name });
    offerUndoOf(`Removed the group ${name}. Its topics stay.`, reversal);
  });
}

function askConfidence(id: string, current: number): Promise<number> {
  const choices = MEANINGS.map((description, value) => ({
    label: String(value),
    description,
    value,
  }));
  return askChoice(`${id}: confidence`, choices, {
    placeholder: 'How well do you know it, from 0 to 10?',
    active: current,
  });
}

async function askGroup(shell: Shell, id: string, current: string | null): Promise<string> {
  const { groups } = await shell.call('topics.list');
  return askChoiceOrText({
    title: `${id}: group`,
    placeholder: 'Pick a group, or type a new one',
    choices: [...new Set([current ?? 'Other', ...groups, 'Other'])].map((value) => ({
      label: withoutIcons(value),
      value,
    })),
    typed: (value) => ({ label: '$(add) New group', detail: withoutIcons(value), value }),
  });
}
