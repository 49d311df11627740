import * as vscode from 'vscode';
import type { ListedCapture } from '../../core/captures/records';
import { answered, inform, offerUndo, withoutLinks } from '../shell/messages';
import { askChoice } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import { chooseCapture, openCapture, unsavedFiles, type Ability, type Subject } from './choosing';
import { statusLabel } from './tree';

/** Promoting has a command of its own, since it needs a preview. */
const STATUSES = {
  error: ['new', 'investigating', 'resolved', 'wont_fix'],
  learning: ['new', 'resolved'],
  feature: ['requested', 'in_progress', 'built', 'wont_build'],
};

/** What can be done to one capture without a page. */
export function registerActions(shell: Shell): void {
  function define(
    command: string,
    title: string,
    ability: Ability,
    run: (capture: ListedCapture) => Promise<unknown>,
  ): void {
    shell.command(command, async (subject: Subject) => {
      await run(await chooseCapture(shell, title, subject, ability));
      // A change to the workspace's own vault is not a change to the store.
      shell.offers.refresh();
    });
  }
  const on = (path: string) => ({ id: path, ...unsavedFiles() });
  const setIgnored = (path: string, ignored: boolean) =>
    shell.call('captures.setIgnored', { ...on(path), ignored });

  shell.command('etude.openCapture', async (subject: Subject, section?: unknown) => {
    await openCapture(shell, (await chooseCapture(shell, 'Open Capture', subject)).path);
    if (typeof section === 'string') revealSection(section);
  });

  define('etude.resolveCapture', 'Resolve Capture', 'open', async (capture) => {
    const fix = capture.kind === 'error' ? await askFix(shell, capture) : undefined;
    await shell.call('captures.resolve', { ...on(capture.path), fix });
  });

  define('etude.setCaptureStatus', 'Set Capture Status', 'capture', async (capture) => {
    const statuses = STATUSES[capture.kind];
    const choices = statuses.map((value) => ({ label: statusLabel(value), value }));
    const active = Math.max(0, statuses.indexOf(capture.status));
    const status = await askChoice('Set Capture Status', choices, { active });
    await shell.call('captures.setStatus', { ...on(capture.path), status });
  });

  define('etude.ignoreErrorsLikeThis', 'Ignore Errors Like This', 'ignorable', async (capture) => {
    await setIgnored(capture.path, true);
    const message = `Errors like "${capture.title}" are no longer recorded.`;
    offerUndo(shell.log, message, () => setIgnored(capture.path, false));
  });

  define('etude.stopIgnoringErrors', 'Stop Ignoring Errors Like This', 'ignored', ({ path }) =>
    setIgnored(path, false),
  );

  define('etude.addCaptureToBacklog', 'Add Capture to Backlog', 'capture', async ({ path }) => {
    void inform(`On your backlog: ${await shell.call('captures.addToBacklog', on(path))}`);
  });

  define('etude.addCaptureToReview', 'Make Review Question', 'fixed', async ({ path }) => {
    const card = await shell.call('captures.addToReview', on(path));
    shell.background(async () => {
      if (await inform('The question is in your reviews.', 'Edit Card'))
        await openCapture(shell, card);
    });
  });

  define('etude.deleteCapture', 'Delete Capture', 'deletable', async ({ path, id }) => {
    const removed = await shell.call('captures.remove', { id: path });
    offerUndo(shell.log, `Deleted ${id}.`, () => shell.call('captures.undoRemove', removed));
  });
}

/** The last heading of that name, since an error's quoted output comes first and may hold anything. */
function revealSection(name: string): void {
  const editor = vscode.window.activeTextEditor;
  const lines = editor?.document.getText().split('\n') ?? [];
  const line = lines.findLastIndex((text) => text.trim() === `## ${name}`);
  if (!editor || line < 0) return;
  editor.selection = new vscode.Selection(line, 0, line, 0);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
}

async function askFix(shell: Shell, { path, title }: ListedCapture): Promise<string> {
  const value = await shell.call('captures.suggestedFix', { id: path });
  return answered(
    vscode.window.showInputBox({
      title: 'What fixed it?',
      prompt: withoutLinks(title),
      placeHolder: 'Leave it empty to resolve without a fix',
      value,
      valueSelection: [value.length, value.length],
      ignoreFocusOut: true,
    }),
  );
}
