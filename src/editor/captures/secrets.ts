import * as vscode from 'vscode';
import { counted } from '../../formats/words/counted';
import { answered, inform, withoutLinks } from '../shell/messages';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import { unsavedFiles } from './choosing';
import type { Dismissal } from './offers';

/** The search reads every backup, so it is delayed until the window has started. */
const DELAY_MILLISECONDS = 10_000;
const MOST_FILES = 10;

/** Offers to clean the secrets that an earlier version let through. */
export function registerStoredSecrets(shell: Shell): void {
  const notice = () => shell.background(() => shell.call('captures.noticeSecrets'));
  const timer = setTimeout(notice, DELAY_MILLISECONDS);
  shell.own({ dispose: () => clearTimeout(timer) });
  shell.offers.add(2, async () => {
    const count = await shell.call('captures.filesWithSecrets');
    return count > 0 ? [rowOf(count)] : [];
  });
  shell.command('etude.cleanStoredSecrets', () => cleanStoredSecrets(shell));
}

function rowOf(count: number): Row<Dismissal> {
  return {
    id: 'stored secrets',
    label: 'Clean stored secrets',
    description: `in ${counted(count, 'file')}`,
    tooltip: 'Commands, output or code that Etude stored earlier seem to hold passwords or keys.',
    icon: 'shield',
    command: ['etude.cleanStoredSecrets'],
    context: 'captureOffer',
    data: { offer: 'secrets' },
  };
}

/** Cleaning leaves no copy to undo it from, so the user confirms first. */
async function cleanStoredSecrets(shell: Shell): Promise<void> {
  const search = shell.call('captures.findSecrets');
  const { files, unread } = await showing('Looking for secrets', search);
  if (files.length === 0) {
    await shell.call('captures.dismissSecrets');
    return void inform(['Etude found no secret in what it has stored.', ...unread].join(' '));
  }
  const more = files.length > MOST_FILES ? [`and ${files.length - MOST_FILES} more`] : [];
  const detail = [
    [...files.slice(0, MOST_FILES).map((file) => `• ${file}`), ...more].join('\n'),
    'Each secret becomes [removed] there, wherever Etude repeated it, and in the trash and the automatic backups. Copies of the store from before an upgrade are deleted. Your notes stay as they are.',
    ...unread,
    'It cannot be undone.',
  ].join('\n\n');
  const question = `Remove the secrets from ${counted(files.length, 'file')}?`;
  const dialog = { modal: true, detail: withoutLinks(detail) };
  await answered(vscode.window.showWarningMessage(question, dialog, 'Remove'));
  const cleaning = shell.call('captures.cleanSecrets', unsavedFiles());
  const { waiting, wasShared } = await showing('Removing secrets', cleaning);
  const outcome =
    waiting.length > 0
      ? `The secrets are removed, except from ${waiting.join(', ')}, which could not be written yet.`
      : 'The secrets are removed.';
  const shared = wasShared
    ? ' One was in a rule or skill, so it may be in Git too. Replace it with a new one.'
    : '';
  void inform(outcome + shared);
}

function showing<Result>(title: string, work: Promise<Result>): Thenable<Result> {
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress({ location, title }, () => work);
}
