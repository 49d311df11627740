import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../calls/errors';
import { counted } from '../../formats/words/counted';
import type { ResultOf } from '../../service/api';
import { answered, inform, withoutIcons, withProgress } from '../shell/messages';
import { askChoice, separator } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import { backUpDaily } from './daily';

const filters = { 'Etude backup': ['zip'] };
const MOST_LISTED = 500;
const GROUPS = [
  { group: 'changed', title: 'Changed', icon: 'diff-modified' },
  { group: 'added', title: 'Added', icon: 'diff-added' },
  { group: 'kept', title: 'Kept', icon: 'check' },
] as const;

export function registerBackups(shell: Shell): void {
  shell.command('etude.backUp', () => backUp(shell));
  shell.command('etude.restore', () => restore(shell));
  backUpDaily(shell);
}

async function backUp(shell: Shell): Promise<void> {
  // Swedish dates are written as YYYY-MM-DD.
  const name = `etude-${new Date().toLocaleDateString('sv')}.zip`;
  const defaultUri = vscode.Uri.file(join(homedir(), name));
  const uri = await answered(
    vscode.window.showSaveDialog({ title: 'Back Up', saveLabel: 'Back Up', defaultUri, filters }),
  );
  const { file, files, skipped } = await withProgress('Backing up', (signal) =>
    shell.call('backups.create', { file: pathOf(uri) }, { signal }),
  );
  for (const problem of skipped) shell.log.warn(`Left out of the backup: ${problem}`);
  const more = skipped.length > 1 ? `, and ${skipped.length - 1} more: see Etude's log` : '';
  const note = skipped.length > 0 ? ` Left out ${skipped[0]}${more}.` : '';
  void inform(`Backed up ${counted(files, 'file')} to ${file}.${note}`);
}

async function restore(shell: Shell): Promise<void> {
  const file = await chooseBackup(shell);
  const preview = await shell.call('backups.preview', { file });
  if (preview.added.length + preview.changed.length === 0) {
    return void inform(`You already have everything in ${basename(file)}.`);
  }
  await confirmRestore(basename(file), preview);
  const { added, changed, replaced } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: 'Restoring' },
    () => shell.call('backups.restore', { file }),
  );
  const note = replaced ? ' What was replaced is listed under Restore.' : '';
  void inform(`Restored: ${added.length} added, ${changed.length} changed.${note}`);
}

async function chooseBackup(shell: Shell): Promise<string> {
  const automatic = (await shell.call('backups.list')).map(({ file, occasion, day, bytes }) => ({
    label: day,
    description: `${occasion === 'daily' ? 'daily' : 'replaced by a restore'} · ${Math.ceil(bytes / 1024)} KB`,
    value: file,
  }));
  const browse = { label: '$(folder-opened) Choose a zip…', value: undefined };
  const chosen =
    automatic.length > 0
      ? await askChoice<string | undefined>('Restore', [
          browse,
          { ...separator('Automatic backups'), value: undefined },
          ...automatic,
        ])
      : undefined;
  if (chosen !== undefined) return chosen;
  const defaultUri = vscode.Uri.file(homedir());
  const uris = await vscode.window.showOpenDialog({ title: 'Restore', defaultUri, filters });
  return pathOf(await answered(Promise.resolve(uris?.[0])));
}

/** Lists what a restore would do. It returns only when the user chooses the first row. */
async function confirmRestore(name: string, preview: ResultOf<'backups.preview'>) {
  const { added, changed, kept } = preview;
  const confirm = {
    label: 'Restore',
    description: `${added.length} added, ${changed.length} changed, ${kept.length} kept`,
    detail: 'Nothing is deleted, and the files that change are backed up first.',
    alwaysShow: true,
    value: true,
  };
  const files = GROUPS.flatMap(({ group, title, icon }) => {
    const labels = preview[group]
      .slice(0, MOST_LISTED)
      .map((path) => `$(${icon}) ${withoutIcons(path)}`);
    const more = preview[group].length - labels.length;
    if (more > 0) labels.push(`and ${more} more`);
    return [separator(title), ...labels.map((label) => ({ label }))];
  });
  const choices = [confirm, ...files.map((item) => ({ ...item, value: false }))];
  let isConfirmed = false;
  while (!isConfirmed) {
    isConfirmed = await askChoice(`Restore ${name}`, choices, { placeholder: 'Search the files' });
  }
}

function pathOf(uri: vscode.Uri): string {
  if (uri.scheme === 'file') return uri.fsPath;
  throw new UserError('Choose a place on the machine that this window is connected to.');
}
