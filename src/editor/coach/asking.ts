import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { tutorRoute } from '../../core/tutor/settings';
import { UserError } from '../../calls/errors';
import { ruleOf } from '../../formats/terminal/diagnostics';
import { stackInSight } from '../setup/stack';
import { inform } from '../shell/messages';
import type { Shell } from '../shell/shell';
import type { StudyCode } from '../study';
import type { OpenCard } from './card-page';
import { describeDiagnostics } from './diagnostics';

/** What the user pointed at. */
interface Subject {
  document: vscode.TextDocument;
  range: vscode.Range;
}

export function registerAsking(shell: Shell, openCard: OpenCard, studyCode: StudyCode): void {
  async function teach(about: 'this' | 'something', subject: Subject | undefined): Promise<void> {
    const hasTutor = isTutorOn(shell);
    const source = subject && sourceOf(subject, about);
    const stack = about === 'something' ? await stackInSight(shell) : undefined;
    const request = { about, hasTutor, source, stack };
    const { card, ...wanted } = await shell.call('coach.teach', request);
    if (card !== undefined) return openCard(card);
    if (!hasTutor) return void shell.background(() => offerOfflinePath(about));
    // With nothing named, the tutor's command would send the uncommitted changes.
    if (about === 'something' && wanted.topic === undefined) {
      throw new UserError('There is no topic to teach. Add one in the Topics view.');
    }
    const code = subject && about === 'this' ? codeOf(subject) : {};
    const language = subject?.document.languageId;
    const order = { ...wanted, language, ...code };
    await vscode.commands.executeCommand('etude.writeCardWithTutor', order);
  }

  shell.command('etude.teachMeSomething', () =>
    teach('something', shell.isDisabled() ? undefined : selected()),
  );
  shell.command('etude.teachMeThis', async (uri?: unknown, range?: unknown) => {
    // A quick fix names its own document, which need not be the active one.
    const isQuickFix = uri instanceof vscode.Uri && range instanceof vscode.Range;
    const subject = isQuickFix
      ? { document: await vscode.workspace.openTextDocument(uri), range }
      : selected();
    if (!subject) throw new UserError('Open a file, or select some code, first.');
    // A quick fix is about one diagnostic, which has its card.
    if (!isQuickFix && (await studyCode(targetOf(subject)))) return;
    return teach('this', subject);
  });
  offerQuickFix(shell);
}

function isTutorOn(shell: Shell): boolean {
  return tutorRoute(shell.settings()) !== 'off';
}

function selected(): Subject | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = activeTextEditor ?? visibleTextEditors.find(({ viewColumn }) => viewColumn);
  return editor && { document: editor.document, range: editor.selection };
}

/** A selection of whole lines ends at the start of the next, which is not part of it. */
function linesOf({ range: { start, end } }: Subject): [number, number] {
  return [start.line + 1, end.character === 0 && end.line > start.line ? end.line : end.line + 1];
}

function sourceOf(subject: Subject, about: 'this' | 'something') {
  const { uri } = subject.document;
  return {
    file: uri.fsPath,
    folder: vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath,
    text: subject.document.getText(),
    range: about === 'this' ? linesOf(subject) : undefined,
    diagnostics: describeDiagnostics(vscode.languages.getDiagnostics(uri)),
  };
}

/** With nothing selected, it is the whole file. */
function targetOf(subject: Subject) {
  const { file, folder = dirname(file), text, range } = sourceOf(subject, 'this');
  return { folder, code: { file, text, range: subject.range.isEmpty ? undefined : range } };
}

function codeOf(subject: Subject) {
  const { document } = subject;
  const [line, last] = linesOf(subject);
  const whole = new vscode.Range(line - 1, 0, last - 1, document.lineAt(last - 1).text.length);
  const problems = vscode.languages
    .getDiagnostics(document.uri)
    .filter((diagnostic) => isProblem(diagnostic) && diagnostic.range.intersection(whole));
  return {
    code: document.getText(whole),
    error: problems.map(({ message }) => message).join('\n') || undefined,
    ...(document.uri.scheme === 'file' && { file: document.uri.fsPath, line }),
  };
}

function isProblem({ severity }: vscode.Diagnostic): boolean {
  return severity <= vscode.DiagnosticSeverity.Warning;
}

async function offerOfflinePath(about: 'this' | 'something'): Promise<void> {
  const missing =
    about === 'this' ? 'No card matches this code' : 'There is no new card for this work';
  const text = `${missing}, and the tutor, which could write one, is off.`;
  const choice = await inform(text, 'Browse Cards', 'Set Up Tutor');
  if (choice === 'Browse Cards') await vscode.commands.executeCommand('etude.openCard');
  else if (choice) await vscode.commands.executeCommand('etude.setUpTutor');
}

/** The quick fix is offered only where a card exists, since it lights the bulb in the margin. */
function offerQuickFix(shell: Shell): void {
  let known: Promise<string[]> | undefined;
  shell.subscribe(() => (known = undefined));

  async function isTeachable(diagnostic: vscode.Diagnostic): Promise<boolean> {
    if (isTutorOn(shell) && isProblem(diagnostic)) return true;
    const [described] = describeDiagnostics([diagnostic]);
    if (!described) return false;
    const codes = await (known ??= shell.call('coach.diagnostics'));
    return codes.includes(ruleOf(described));
  }

  const provider: vscode.CodeActionProvider = {
    async provideCodeActions({ uri }, _range, { diagnostics }) {
      for (const diagnostic of shell.isDisabled() ? [] : diagnostics) {
        if (!(await isTeachable(diagnostic))) continue;
        const fix = new vscode.CodeAction('Teach Me This', vscode.CodeActionKind.QuickFix);
        const values = [uri, diagnostic.range];
        fix.command = { command: 'etude.teachMeThis', title: fix.title, arguments: values };
        return [fix];
      }
      return [];
    },
  };
  const kinds = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  shell.own(vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, provider, kinds));
}
