import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { UserError } from '../../calls/errors';
import { workspaceFolders } from '../shell/environment';
import { answered } from '../shell/messages';
import { action } from '../pages/definition';
import type { Shell } from '../shell/shell';
import { MEANINGS } from '../topics/confidence';
import { askImportPath, registerImporting } from './importing';
import { registerSuggestions } from './suggestions';

export type SetupActions = ReturnType<typeof setupActions>;

export interface SetupParameters {
  /** What each confidence from 0 to 10 stands for. */
  meanings: string[];
}

const TO_DO = { way: 'Choose a way', topics: 'Confirm the topics', groups: 'Confirm the groups' };

export function registerSetup(shell: Shell): void {
  const page = shell.pages.define<SetupParameters>({
    id: 'setup',
    title: 'Knowledge Map',
    calls: ['topics.list', 'setup.checklist', 'setup.topicId', 'setup.reach', 'setup.finish'],
    commands: ['etude.startLesson', 'etude.suggestLessons', 'etude.topics.focus'],
    actions: setupActions(shell),
  });

  shell.command('etude.setUpKnowledgeMap', async () => {
    page.open({ meanings: MEANINGS });
    if (!(await shell.call('setup.unfinished'))) await shell.call('setup.reach', { step: 'way' });
  });
  shell.command('etude.dismissSetUp', () => shell.call('setup.reach', { step: null }));
  shell.offers.add(40, async () => {
    const step = await shell.call('setup.unfinished');
    if (!step) return [];
    const row = { id: 'set-up', label: 'Finish your knowledge map', description: TO_DO[step] };
    return [
      { ...row, icon: 'map', context: 'unfinishedSetUp', command: ['etude.setUpKnowledgeMap'] },
    ];
  });

  registerImporting(shell);
  registerSuggestions(shell);
}

function setupActions(shell: Shell) {
  return {
    detect: action(z.object({}), async (_input, { signal }) =>
      shell.call('setup.detectStack', { folders: await projectFolders(shell) }, { signal }),
    ),
    importBackup: action(z.object({}), async (_input, { signal }) =>
      shell.call('setup.import', { path: await askImportPath() }, { signal }),
    ),
  };
}

/** With no folder open, the user names one. */
async function projectFolders(shell: Shell): Promise<string[]> {
  const open = workspaceFolders();
  if (open.length > 0 && shell.isDisabled()) {
    throw new UserError(
      'Etude is disabled in this workspace, so it does not read it. Choose Guided.',
    );
  }
  if (open.length > 0) return open;
  const options = { title: 'Choose a Project', canSelectFolders: true, canSelectFiles: false };
  return (await answered(vscode.window.showOpenDialog(options))).map(({ fsPath }) => fsPath);
}
