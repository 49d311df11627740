import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Shell } from '../shell/shell';

export function registerWalkthrough(shell: Shell): void {
  shell.command('etude.openWalkthrough', () => openWalkthrough(shell));
  // The last row of Today, until the user has answered, begun or set up anything.
  shell.offers.add(100, async () => {
    if (Object.values(await finishedSteps(shell)).includes(true)) return [];
    return [
      { id: 'tour', label: 'Take the tour', icon: 'compass', command: ['etude.openWalkthrough'] },
    ];
  });
}

/** The editor registers walkthroughs a moment after it is first asked for one, and shows its own meanwhile. */
async function openWalkthrough(shell: Shell): Promise<void> {
  const id = `${shell.extension.extension.id}#start`;
  const open = () => vscode.commands.executeCommand('workbench.action.openWalkthrough', id);
  await open();
  await delay(1000);
  // A walkthrough's tab has no input. Any other tab means that the user has moved on.
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  if (tab && tab.input === undefined) await open();

  // The editor ticks a step when its context key changes, and so misses what was done before.
  for (const [step, isDone] of Object.entries(await finishedSteps(shell))) {
    if (!isDone) continue;
    await vscode.commands
      .executeCommand('welcome.markStepComplete', `${id}#${step}`)
      .then(undefined, () => shell.log.warn(`The editor did not tick the tour's ${step} step.`));
  }
}

async function finishedSteps(shell: Shell) {
  const { active, closed } = await shell.call('lessons.list');
  const { topics } = await shell.call('topics.list');
  return {
    study: await shell.call('setup.hasStudied'),
    lesson: active !== null || closed.length > 0,
    refine: topics.length > 0 || (await shell.call('profile.get')) !== null,
  };
}
