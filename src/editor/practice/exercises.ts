import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { codeOf, UserError } from '../../calls/errors';
import { isInside } from '../../core/projects/inside';
import type { CallName } from '../../service/api';
import { withProgress } from '../shell/messages';
import { action } from '../pages/definition';
import type { Shell } from '../shell/shell';
import { tutorActions } from '../tutor/page-access';
import { askWhichPractice } from './choosing';

export type ExerciseActions = ReturnType<typeof exerciseActions>;

/**
 * What a page that shows an exercise must allow. Checking is an action, so that the editor decides
 * whether the workspace is trusted, and the page cannot.
 */
export const exerciseCalls: CallName[] = [
  'practice.exercise',
  'practice.hint',
  'practice.showSolution',
  'practice.noteTutorHint',
  'practice.approve',
];

/** The manifest's `when` clauses have the same pattern. */
const WORK_FILE = /\/topics\/[^/]+\/exercises\/([^/]+)\/work\//;
const MESSAGE_MILLISECONDS = 8000;

export function exerciseActions(shell: Shell) {
  const named = z.object({ id: z.string() });
  return {
    openExerciseFiles: action(named, ({ id }) => openFiles(shell, id)),
    checkExercise: action(named, ({ id }, { signal }) => check(shell, id, signal)),
    readExerciseFiles: action(named, async ({ id }) => {
      await saveFiles(shell, id);
      return shell.call('practice.work', { id });
    }),
    resetExercise: action(named, async ({ id }) => {
      await saveFiles(shell, id);
      return shell.call('practice.reset', { id });
    }),
  };
}

export function registerExercises(shell: Shell): void {
  const page = shell.pages.define<{ id: string }>({
    id: 'exercise',
    title: 'Exercise',
    calls: exerciseCalls,
    actions: { ...exerciseActions(shell), ...tutorActions(shell) },
  });
  const running = new Set<string>();

  /** Puts the exercise beside the user's file, unless a page that shows it is in view. */
  async function showBeside(id: string, editor: vscode.TextEditor | undefined): Promise<void> {
    const { title, lesson } = await shell.call('practice.exercise', { id });
    if (isPageInView(title) || (lesson !== null && isPageInView(lesson))) return;
    page.open({ id }, vscode.ViewColumn.Beside);
    if (editor) await vscode.window.showTextDocument(editor.document, editor.viewColumn);
  }

  shell.command('etude.openExercise', async (given?: unknown) => {
    const id = typeof given === 'string' ? given : await askWhichPractice(shell, 'exercise');
    page.open({ id }, vscode.ViewColumn.One);
    const { unapproved } = await shell.call('practice.exercise', { id });
    if (unapproved.length === 0) await openFiles(shell, id, vscode.ViewColumn.Two);
  });

  shell.command('etude.checkExercise', async (given?: unknown) => {
    const editor = vscode.window.activeTextEditor;
    const uri = given instanceof vscode.Uri ? given : editor?.document.uri;
    const id = WORK_FILE.exec(uri?.path ?? '')?.[1];
    if (id === undefined) throw new UserError("Open one of an exercise's files first.");
    if (running.has(id)) return;
    running.add(id);
    try {
      const { criteria } = await withProgress('Checking the exercise', (signal) =>
        check(shell, id, signal),
      );
      const met = criteria.filter(({ passed }) => passed).length;
      vscode.window.setStatusBarMessage(
        `${met} of ${criteria.length} criteria met`,
        MESSAGE_MILLISECONDS,
      );
      await showBeside(id, editor);
    } catch (error) {
      if (codeOf(error) === 'unapproved') await showBeside(id, editor);
      throw error;
    } finally {
      running.delete(id);
    }
  });
}

async function check(shell: Shell, id: string, signal: AbortSignal) {
  await saveFiles(shell, id);
  return shell.call('practice.check', { id, isTrusted: vscode.workspace.isTrusted }, { signal });
}

async function openFiles(shell: Shell, id: string, viewColumn = vscode.ViewColumn.Beside) {
  const { files } = await shell.call('practice.prepare', { id });
  // The first file is opened last, and so is the one in front.
  for (const file of files.toReversed()) {
    const uri = vscode.Uri.file(file);
    const editor = await vscode.window.showTextDocument(uri, { viewColumn, preview: false });
    viewColumn = editor.viewColumn ?? viewColumn;
  }
}

async function saveFiles(shell: Shell, id: string): Promise<void> {
  const folder = vscode.Uri.file((await shell.call('practice.prepare', { id })).folder);
  for (const document of vscode.workspace.textDocuments) {
    if (!document.isDirty || !isInside(folder.fsPath, document.uri.fsPath)) continue;
    if (!(await document.save()) && document.isDirty)
      throw new UserError(`${document.fileName} could not be saved.`);
  }
}

function isPageInView(title: string): boolean {
  return vscode.window.tabGroups.all.some(
    ({ activeTab }) =>
      activeTab?.input instanceof vscode.TabInputWebview && title.startsWith(activeTab.label),
  );
}
