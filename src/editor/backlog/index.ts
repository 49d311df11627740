import * as vscode from 'vscode';
import type { BacklogItem } from '../../formats/backlog/backlog';
import { keepContextKeys } from '../shell/context-keys';
import { offerUndo, withoutIcons } from '../shell/messages';
import { askChoice, askChoiceOrText, askLine, askWhich } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import { moveItem, pendingItems } from './rows';

const EFFORTS = ['1 session', '2 sessions', '3 sessions', '5 sessions'];

export function registerBacklog(shell: Shell): void {
  const itemOf = async (title: string, row?: Row<BacklogItem>) =>
    row?.data ?? askWhich(title, await pendingItems(shell), (item) => item.title);

  keepContextKeys(shell, async () => ({ hasBacklog: (await pendingItems(shell)).length > 0 }));

  shell.command('etude.addBacklogItem', async () => {
    await shell.call('backlog.add', await askItem(shell, 'Add to Backlog'));
  });
  shell.command('etude.editBacklogItem', async (row?: Row<BacklogItem>) => {
    const item = await itemOf('Edit Backlog Item', row);
    const changes = await askItem(shell, 'Edit Backlog Item', item);
    await shell.call('backlog.edit', { key: item.key, ...changes });
  });
  shell.command('etude.removeBacklogItem', async (row?: Row<BacklogItem>) => {
    const { key, title } = await itemOf('Remove Backlog Item', row);
    const reversal = await shell.call('backlog.remove', { key });
    offerUndo(shell.log, `Removed "${title}" from the backlog.`, () =>
      shell.call('backlog.undoRemove', reversal),
    );
  });
  shell.command('etude.moveBacklogItemUp', async (row?: Row<BacklogItem>) =>
    moveItem(shell, (await itemOf('Move Up', row)).key, (from) => from - 1),
  );
  shell.command('etude.moveBacklogItemDown', async (row?: Row<BacklogItem>) =>
    moveItem(shell, (await itemOf('Move Down', row)).key, (from) => from + 1),
  );
  shell.command('etude.startBacklogItem', async (row?: Row<BacklogItem>) => {
    const item = await itemOf('Start Lesson', row);
    const path = await shell.call('lessons.postponed', { title: item.title });
    if (path === null) await vscode.commands.executeCommand('etude.startLesson', item);
    else await vscode.commands.executeCommand('etude.resumeLesson', { data: { path } });
  });
}

async function askItem(shell: Shell, heading: string, old?: BacklogItem) {
  const title = await askLine({
    title: heading,
    prompt: 'What do you want to learn?',
    value: old?.title,
    async validateInput(text) {
      if (text.trim() === '') return 'Type something, or press Escape.';
      const known = text === old?.title ? null : await shell.call('backlog.find', { title: text });
      return known && known.key !== old?.key ? 'This is already on your backlog.' : undefined;
    },
  });
  const ask = (what: string, placeholder: string, values: (string | null | undefined)[]) =>
    askChoiceOrText({
      title: `${heading}: ${what}`,
      placeholder,
      choices: [...new Set(values)].flatMap((value) =>
        value ? { label: withoutIcons(value), value } : [],
      ),
      typed: (value) => ({
        label: '$(edit) Use what you typed',
        detail: withoutIcons(value),
        value,
      }),
    });
  const gaps = (await shell.call('profile.get'))?.gaps ?? [];
  const named = gaps.find((gap) => title.toLowerCase().includes(gap.toLowerCase()));
  const gap = await ask('gap', 'Which gap does it address?', [old?.gap, named, 'general', ...gaps]);
  const effort = await ask('effort', 'How long will it take?', [old?.effort, ...EFFORTS]);
  const styles = [...new Set([old?.style ?? 'hands-on', 'hands-on', 'reading'])];
  const style = await askChoice(
    `${heading}: style`,
    styles.map((value) => ({ label: withoutIcons(value), value })),
  );
  return { title, gap, effort, style };
}
