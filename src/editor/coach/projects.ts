import * as vscode from 'vscode';
import { UserError } from '../../errors';
import { keepContextKeys } from '../shell/context-keys';
import { workspaceFolders } from '../shell/environment';
import { answered, inform, offerUndo, withoutLinks } from '../shell/messages';
import { askWhich } from '../shell/prompts';
import type { Shell } from '../shell/shell';

const MOST_TITLES = 5;

export function registerProjectCommands(shell: Shell): void {
  const setDisabled = (choice: { disabled: boolean }) => {
    const folders = workspaceFolders();
    if (folders.length === 0) throw new UserError('No folder is open in this window.');
    return shell.call('projects.setDisabled', { folders, ...choice });
  };
  shell.command('etude.enableInWorkspace', () => setDisabled({ disabled: false }));
  shell.command('etude.disableInWorkspace', async () => {
    await setDisabled({ disabled: true });
    offerUndo(shell.log, 'Etude no longer scans, times or captures in this workspace.', () =>
      setDisabled({ disabled: false }),
    );
  });
  shell.command('etude.forgetProject', () => forgetProject(shell));
  keepContextKeys(shell, () => Promise.resolve({ disabledHere: shell.isDisabled() }));
}

/** This asks first, since the point of it is that nothing is left to undo it from. */
async function forgetProject(shell: Shell): Promise<void> {
  const projects = await shell.call('coach.projects');
  if (projects.length === 0)
    return void inform('Etude holds no snippet or capture of any project.');
  const project = await askWhich('Forget Project', projects, (name) => name);
  const { snippets, cards, captures } = await shell.call('coach.forgetPreview', { project });
  const detail = [
    'This erases from the store, the learning folder and the automatic backups:',
    `Snippets, with their file, branch and commit: ${snippets}`,
    listed('Captures', captures),
    ...(cards.length > 0 ? [listed('Your own cards that quote its code', cards)] : []),
    'Your confidence, feedback and reviews stay. So do your sessions, logs and reports, which may name its files.',
    'It cannot be undone.',
  ].join('\n\n');
  const question = withoutLinks(`Forget ${project}?`);
  await answered(vscode.window.showWarningMessage(question, { modal: true, detail }, 'Forget'));
  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: 'Forgetting the project',
  };
  await vscode.window.withProgress(progress, () => shell.call('coach.forget', { project }));
  void inform(`${project} is forgotten.`);
}

function listed(what: string, titles: string[]): string {
  const shown = titles.slice(0, MOST_TITLES).map((title) => `• ${withoutLinks(title)}`);
  const more = titles.length > MOST_TITLES ? [`and ${titles.length - MOST_TITLES} more`] : [];
  return [`${what}: ${titles.length}`, ...shown, ...more].join('\n');
}
