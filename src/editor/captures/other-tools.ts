import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../calls/errors';
import { counted } from '../../formats/words/counted';
import type { FileProblem } from '../../library/load';
import type { Noticed } from '../../service/captures/noticed';
import { answered, inform, withoutLinks } from '../shell/messages';
import { askWhich } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import type { Dismissal } from './offers';

const WATCHED = '**/{vault/learnings/*.md,.learnings/*.md,.learnings/pending/*.json}';
const SETTLE_MILLISECONDS = 200;

/** The workspace's own vault, `.learnings/*.md` and ClosedLoop's pending files. */
export function registerOtherTools(shell: Shell): void {
  watchWorkspace(shell);
  shell.offers.add(70, async () => (await shell.call('captures.noticed')).map(rowOf));

  shell.command('etude.importLearnings', async (given?: unknown) => {
    const folder = await chooseFolder(shell, 'entries', 'Import Learnings', given);
    const { imported, skipped, problems } = await shell.call('captures.importEntries', { folder });
    const known = skipped > 0 ? ` ${skipped} had been imported before.` : '';
    report(shell, `Imported ${counted(imported, 'capture')}.${known}`, problems);
  });

  shell.command('etude.processPendingLearnings', async (given?: unknown) => {
    if (!vscode.workspace.isTrusted)
      throw new UserError('Pending learnings are processed only in a trusted workspace.');
    const workdir = await chooseFolder(shell, 'pending', 'Process Pending Learnings', given);
    const { captures, processed, problems } = await shell.call('captures.process', { workdir });
    shell.offers.refresh();
    const made = counted(captures.length, 'capture');
    report(shell, `Processed ${counted(processed, 'file')} into ${made}.`, problems);
  });
}

function watchWorkspace(shell: Shell): void {
  const watcher = vscode.workspace.createFileSystemWatcher(WATCHED);
  let timer: NodeJS.Timeout | undefined;
  const refresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => shell.offers.refresh(), SETTLE_MILLISECONDS);
  };
  for (const listen of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
    listen(refresh);
  shell.own(watcher, { dispose: () => clearTimeout(timer) });
}

function rowOf({ what, folder, count }: Noticed): Row<Dismissal> {
  const common = { id: `captures ${what} ${folder}`, tooltip: folder, icon: 'inbox' };
  if (what === 'pending') {
    return {
      ...common,
      label: 'Process pending learnings',
      description: counted(count, 'file'),
      command: ['etude.processPendingLearnings', folder],
    };
  }
  return {
    ...common,
    label: `Import ${counted(count, 'learning')}`,
    description: `${basename(dirname(folder))}/.learnings`,
    command: ['etude.importLearnings', folder],
    context: 'captureOffer',
    data: { offer: what, folder },
  };
}

/** The folder that was given or noticed, or else one that the user picks. */
async function chooseFolder(shell: Shell, wanted: Noticed['what'], title: string, given: unknown) {
  if (typeof given === 'string') return given;
  const folders = (await shell.call('captures.noticed')).flatMap(({ what, folder }) =>
    what === wanted ? folder : [],
  );
  if (folders.length > 1) return askWhich(title, folders, (folder) => folder);
  if (folders[0] !== undefined) return folders[0];
  const dialog = vscode.window.showOpenDialog({
    title,
    canSelectFolders: true,
    canSelectFiles: false,
  });
  return (await answered(dialog.then((picked) => picked?.[0]))).fsPath;
}

function report(shell: Shell, message: string, problems: FileProblem[]): void {
  const lines = problems.map(({ file, line, message: cause }) => `${file}:${line}: ${cause}`);
  if (lines.length === 0) return void inform(message);
  for (const line of lines) shell.log.warn(line);
  const text = `${message} ${counted(lines.length, 'problem')}: ${lines[0]}`;
  void vscode.window
    .showWarningMessage(withoutLinks(text), 'Show Log')
    .then((choice) => choice && shell.log.show());
}
