import { readFile, realpath } from 'node:fs/promises';
import { hostname } from 'node:os';
import * as vscode from 'vscode';
import { UserError } from '../../calls/errors';
import { withoutLinks } from '../shell/messages';
import { askChoice } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import { sideOf, whereaboutsOf, type Whereabouts } from './whereabouts';

const DISMISSED = 'dismissedLocations';

/** Opens the learning folder, and in a remote window says where it is. */
export function registerLocation(shell: Shell): void {
  const { globalState } = shell.extension;
  const dismissed = () => globalState.get<string[]>(DISMISSED, []);
  let found: Whereabouts | undefined;

  async function rowsToOffer(): Promise<Row[]> {
    const side = ownSide(shell);
    if (side !== 'remote') return side === 'local' ? [] : [installRow(shell)];
    found ??= await locate(shell.learningFolder);
    return found ? [locationRow(found, shell.learningFolder)] : [];
  }

  shell.offers.add(90, async () => {
    const rows = await rowsToOffer();
    return rows.filter(({ id }) => !dismissed().includes(id));
  });
  shell.command('etude.openLearningFolder', () => openLearningFolder(shell));
  shell.command('etude.protectLearningFolder', () => found && showRemedy(found, shell));
  shell.command('etude.dismissLocation', async ({ id }: Row) => {
    await globalState.update(DISMISSED, [...dismissed(), id]);
    shell.offers.refresh();
  });
}

function ownSide({ extension }: Shell) {
  const isUi = extension.extension.extensionKind === vscode.ExtensionKind.UI;
  return sideOf(vscode.env.remoteName, isUi ? 'ui' : 'workspace');
}

function installRow({ extension, learningFolder }: Shell): Row {
  return {
    id: 'location apart from files',
    label: 'Install Etude on the remote side to study its code',
    tooltip: `Etude runs on this computer, and cannot read this window's files. Your notes are here, in ${learningFolder}. Installed on the remote side, it keeps its notes there.`,
    icon: 'remote',
    context: 'location',
    command: ['extension.open', extension.extension.id],
  };
}

/** Undefined until the folder exists, since before then there is nothing to lose. */
async function locate(folder: string): Promise<Whereabouts | undefined> {
  const real = await realpath(folder).catch(() => undefined);
  if (real === undefined) return undefined;
  const mountInfo = await readFile('/proc/self/mountinfo', 'utf8').catch(() => '');
  return whereaboutsOf(vscode.env.remoteName, real, mountInfo);
}

function locationRow({ place, remedy }: Whereabouts, folder: string): Row {
  const row = { tooltip: `Your notes are ${place}, in ${folder}.`, context: 'location' };
  if (!remedy) {
    const label = `Your notes are ${place}`;
    const command: Row['command'] = ['etude.openLearningFolder'];
    return { ...row, id: `location ${place}`, label, icon: 'remote', command };
  }
  return {
    ...row,
    id: `location at risk ${hostname()}`,
    label: 'A container rebuild erases your notes',
    icon: 'warning',
    color: 'list.warningForeground',
    command: ['etude.protectLearningFolder'],
  };
}

async function showRemedy({ place, remedy }: Whereabouts, { learningFolder }: Shell) {
  if (!remedy) return;
  const detail = `${learningFolder} is ${place} and is not a mount. ${remedy.advice}\n\n${remedy.line}`;
  const choice = await vscode.window.showWarningMessage(
    'A rebuild of the container erases your notes.',
    { modal: true, detail: withoutLinks(detail) },
    'Copy Line',
    'Back Up',
  );
  if (choice === 'Copy Line') await vscode.env.clipboard.writeText(remedy.line);
  if (choice === 'Back Up') await vscode.commands.executeCommand('etude.backUp');
}

async function openLearningFolder(shell: Shell): Promise<void> {
  const { learningFolder } = shell;
  const uri = vscode.Uri.file(learningFolder);
  await vscode.workspace.fs.stat(uri).then(undefined, () => {
    throw new UserError(`${learningFolder} does not exist. Etude makes it with your first note.`);
  });
  const isRemote = ownSide(shell) === 'remote';
  const inNewWindow = () =>
    vscode.commands.executeCommand('vscode.openFolder', uri, { forceNewWindow: true });
  const inFileManager = () => vscode.commands.executeCommand('revealFileInOS', uri);
  const action = await askChoice<() => Thenable<unknown>>(
    'Open Learning Folder',
    [
      { label: 'Open in a New Window', value: inNewWindow },
      ...(isRemote ? [] : [{ label: 'Show in the File Manager', value: inFileManager }]),
      { label: 'Copy the Path', value: () => vscode.env.clipboard.writeText(learningFolder) },
    ],
    { placeholder: isRemote ? `${learningFolder} on ${hostname()}` : learningFolder },
  );
  await action();
}
