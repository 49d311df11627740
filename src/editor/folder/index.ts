import * as vscode from 'vscode';
import { keepContextKeys } from '../shell/context-keys';
import type { Shell } from '../shell/shell';
import { registerConflicts } from './conflicts';
import { healthRows } from './health';
import { registerLocation } from './location';
import { showProblems } from './problems';
import { restoreDeletedFiles } from './trash';
import { holdUnsavedFiles, watchLearningFolder, watchWorkspaceCards } from './watching';

/** Keeps the store and the learning folder in step, and says when they are not. */
export function registerFolder(shell: Shell): void {
  watchLearningFolder(shell);
  watchWorkspaceCards(shell);
  holdUnsavedFiles(shell);
  showProblems(shell);
  registerConflicts(shell);
  registerLocation(shell);
  keepContextKeys(shell, async () => {
    const { conflicts, hasTrash } = await shell.call('mirror.health');
    return { hasConflicts: conflicts.length > 0, hasTrash };
  });
  shell.command('etude.restoreDeletedFile', () => restoreDeletedFiles(shell));
  shell.offers.add(0, () => healthRows(shell));
  shell.command('etude.showLog', () => shell.log.show());
  shell.command('etude.rewriteLearningFolder', () => shell.call('mirror.rewrite'));
  shell.own(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('etude.learningFolder')) shell.offers.refresh();
    }),
  );
}
