import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import type { ListedCapture } from '../../core/captures/records';
import { UserError } from '../../calls/errors';
import type { ResultOf } from '../../service/api';
import { learningPathOf, learningUri, openLearningFile } from '../shell/files';
import { withoutIcons } from '../shell/messages';
import { askChoice } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';

/** What a command is run on: an id or a path, a row, an editor's file, or nothing from the palette. */
export type Subject = string | Row<{ path: string }> | vscode.Uri | undefined;
export type ShownCapture = ResultOf<'captures.list'>[number];
export type Ability = keyof ReturnType<typeof abilitiesOf>;

export const CLOSED = [
  'resolved',
  'fixed',
  'solved',
  'done',
  'closed',
  'promoted',
  'built',
  'wont_fix',
  'wont_build',
];

/** What can be done to a capture. The menus in package.json test for these names. */
export function abilitiesOf({ path, kind, status, ...capture }: ShownCapture) {
  return {
    capture: true,
    open: !CLOSED.includes(status),
    promotable: capture.promotable,
    flagged: capture.flagged,
    fixed: capture.hasFix && kind !== 'feature',
    ignorable: kind === 'error' && !capture.ignored,
    ignored: capture.ignored,
    deletable: !isAbsolute(path),
  };
}

/** The capture that a command was run on, or else the user's pick of those with that ability. */
export async function chooseCapture(
  shell: Shell,
  title: string,
  subject: Subject,
  ability: Ability = 'capture',
): Promise<ListedCapture> {
  const name = pathOfSubject(shell, subject);
  if (name !== undefined) {
    const capture = await shell.call('captures.find', { id: name });
    if (!capture) throw new UserError(`There is no capture "${name}".`);
    return capture;
  }
  const able = (await shell.call('captures.list')).filter((each) => abilitiesOf(each)[ability]);
  const choices = able.map((capture) => ({
    label: withoutIcons(capture.title),
    description: withoutIcons(`${capture.id} · ${capture.status}`),
    value: capture,
  }));
  if (choices.length === 0) throw new UserError(`${title}: there is nothing to choose from.`);
  return askChoice(title, choices);
}

export async function openCapture(shell: Shell, path: string): Promise<void> {
  if (isAbsolute(path)) await vscode.window.showTextDocument(vscode.Uri.file(path));
  else await openLearningFile(shell, path);
}

export function captureUri(shell: Shell, path: string): vscode.Uri {
  return isAbsolute(path) ? vscode.Uri.file(path) : learningUri(shell, path);
}

export function capturePathOf(shell: Shell, uri: vscode.Uri): string {
  return learningPathOf(shell, uri) ?? uri.fsPath;
}

/** The files with unsaved changes in this window, which nothing may write over. */
export function unsavedFiles(): { unsaved: string[] } {
  const documents = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty);
  return { unsaved: documents.map(({ uri }) => uri.fsPath) };
}

function pathOfSubject(shell: Shell, subject: Subject): string | undefined {
  if (subject instanceof vscode.Uri) return capturePathOf(shell, subject);
  if (typeof subject !== 'string') return subject?.data?.path;
  return isAbsolute(subject) ? capturePathOf(shell, vscode.Uri.file(subject)) : subject;
}
