import * as vscode from 'vscode';
import { UserError } from '../../calls/errors';
import { keepContextKeys } from '../shell/context-keys';
import { workspaceFolders } from '../shell/environment';
import { openLearningFile } from '../shell/files';
import { offerUndo } from '../shell/messages';
import type { Shell } from '../shell/shell';
import type { StudyCode } from '../study';
import type { FinishedCommand } from '../terminal';
import { registerAsking } from './asking';
import { watchBusyness } from './busy';
import { registerCardPage } from './card-page';
import { forgetProject } from './forgetting';
import { registerMuting } from './muting';
import { showOffers } from './offers';
import { watchWork } from './watching';

export function registerCoach(
  shell: Shell,
  onCommandEnd: vscode.Event<FinishedCommand>,
  studyCode: StudyCode,
): void {
  const isBusy = watchBusyness(shell);
  watchWork(shell, isBusy, onCommandEnd);
  showOffers(shell, isBusy);
  registerAsking(shell, registerCardPage(shell), studyCode);
  registerMuting(shell);
  registerProjectCommands(shell);

  shell.command('etude.openNotebook', async () =>
    openLearningFile(shell, await shell.call('coach.notebook')),
  );
  shell.own(
    vscode.workspace.onDidChangeConfiguration((change) => {
      for (const name of ['maxPerDay', 'minGapMinutes'] as const) {
        if (!change.affectsConfiguration(`etude.coach.${name}`)) continue;
        shell.background(() => shell.call('coach.limitChanged', { name }));
      }
    }),
  );
  shell.beforeStop(() => shell.call('coach.flushCounts'));
}

function registerProjectCommands(shell: Shell): void {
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
