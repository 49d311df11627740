import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { VERSION_NAMES } from '../../formats/merge/version-names';
import { learningUri } from '../shell/files';
import { inform } from '../shell/messages';
import { askWhich } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import type { Health } from './health';

type Conflict = Health['conflicts'][number];
type UndoneRow = Row<Health['undone'][number]>;

/** Commands for when another program wrote a file too: it left two versions, or undid a change. */
export function registerConflicts(shell: Shell): void {
  shell.command('etude.openConflict', async (row?: Pick<Row<Conflict>, 'data'>) => {
    const { conflicts } = await shell.call('mirror.health');
    await compare(shell, row?.data ?? (await askWhich('Conflict', conflicts, ({ path }) => path)));
  });
  shell.command('etude.keepEtudeVersion', (row: Row<Conflict>) => resolve(shell, row, 'copy'));
  shell.command('etude.keepOtherVersion', (row: Row<Conflict>) => resolve(shell, row, 'copy'));
  shell.command('etude.keepFileVersion', (row: Row<Conflict>) => resolve(shell, row, 'file'));
  shell.command(
    'etude.bringBackChange',
    ({ data }: UndoneRow) => data && shell.call('mirror.bringBack', { id: data.id }),
  );
  shell.command(
    'etude.dismissUndoneChange',
    ({ data }: UndoneRow) => data && shell.call('mirror.leaveUndone', { id: data.id }),
  );
}

async function compare(shell: Shell, conflict: Conflict): Promise<void> {
  const { copy, path, source } = conflict;
  const [left, right] = [learningUri(shell, copy), learningUri(shell, path)];
  const name = VERSION_NAMES[source];
  const isDeleted = !existsSync(right.fsPath);
  if (isDeleted) await vscode.commands.executeCommand('vscode.open', left);
  else
    await vscode.commands.executeCommand('vscode.diff', left, right, `${path}: ${name} ↔ the file`);
  const text = isDeleted
    ? `${path} was deleted, and this is ${name} of it.`
    : `In ${path}, ${name} comes first, then the file. To combine them, edit the file and keep it.`;
  const keepCopy = source === 'etude' ? "Keep Etude's Version" : 'Keep the Other Version';
  void inform(text, keepCopy, isDeleted ? 'Leave It Deleted' : 'Keep the File').then((choice) => {
    const command = choice === keepCopy ? 'etude.keepOtherVersion' : 'etude.keepFileVersion';
    return choice && vscode.commands.executeCommand(command, { data: conflict });
  });
}

async function resolve(shell: Shell, { data }: Row<Conflict>, keep: 'copy' | 'file') {
  if (!data) return;
  const [copy, file] = [data.copy, data.path].map((path) => learningUri(shell, path).fsPath);
  // Edits made in the diff view are saved first, so that they end up in the chosen version or in
  // the trash.
  for (const document of vscode.workspace.textDocuments) {
    if (document.isDirty && [copy, file].includes(document.uri.fsPath)) await document.save();
  }
  await shell.call('mirror.resolveConflict', { copy: data.copy, keep });
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(
      ({ input }) => input instanceof vscode.TabInputTextDiff && input.original.fsPath === copy,
    ),
  );
}
