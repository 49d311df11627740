import * as vscode from 'vscode';
import { isCancellation, messageOf, UserError } from '../../calls/errors';

/** Notifications and prompts turn `[text](target)` into a link, even to a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Status-bar items, quick picks and their descriptions turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** A notification in answer to something that the user did. Resolves to the button they chose. */
export function inform<Button extends string>(text: string, ...buttons: Button[]) {
  return vscode.window.showInformationMessage(withoutLinks(text), ...buttons);
}

/** Says what was done, with a button that takes it back. It does not wait for the user. */
export function offerUndo(log: vscode.LogOutputChannel, text: string, undo: () => unknown): void {
  void inform(text, 'Undo')
    .then((choice) => choice && undo())
    .then(undefined, (error) => showFailure(log, error));
}

/** Cancellation is quiet, a failure is one short message, and a bug's stack goes to the log. */
export function showFailure(log: vscode.LogOutputChannel, error: unknown): void {
  if (isCancellation(error)) return;
  logFailure(log, error);
  const buttons = error instanceof UserError ? [] : ['Show Log'];
  void vscode.window
    .showErrorMessage(withoutLinks(messageOf(error)), ...buttons)
    .then((choice) => choice && log.show());
}

export function logFailure(log: vscode.LogOutputChannel, error: unknown): void {
  if (isCancellation(error)) return;
  if (error instanceof UserError) log.warn(error.message);
  else log.error(error instanceof Error ? error : String(error));
}

/** Unwraps a prompt's answer. Escape ends the command quietly, with nothing changed. */
export async function answered<Value>(prompt: Thenable<Value | undefined>): Promise<Value> {
  const answer = await prompt;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

/** Long work, with progress and a Cancel button. */
export function withProgress<Result>(
  title: string,
  work: (signal: AbortSignal, report: (message: string) => void) => Promise<Result>,
): Thenable<Result> {
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress({ location, title, cancellable: true }, (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return work(controller.signal, (message) => progress.report({ message }));
  });
}
