import * as vscode from 'vscode';
import { logFailure } from '../shell/messages';
import type { Shell } from '../shell/shell';

/** Lists what could not be read or written in the Problems panel, and logs what was recovered. */
export function showProblems(shell: Shell): void {
  const collection = vscode.languages.createDiagnosticCollection('Etude');
  const logged = new Set<string>();
  let shown = '[]';
  shell.own(collection);
  shell.subscribe(async () => {
    const health = await shell.call('mirror.health');
    const merges = health.merged.map(
      ({ copy, path }) => `Merged the conflict copy ${copy} into ${path}.`,
    );
    for (const notice of [...health.notices, ...merges]) {
      if (!logged.has(notice)) shell.log.warn(notice);
      logged.add(notice);
    }

    const inWorkspace = (['mirror', 'captures'] as const).map((group) =>
      // A folder that cannot be listed must not hide the other problems.
      shell.call(`${group}.workspaceProblems`).catch((error) => (logFailure(shell.log, error), [])),
    );
    const problems = [health.problems, ...(await Promise.all(inWorkspace))].flat();
    if (JSON.stringify(problems) === shown) return;
    shown = JSON.stringify(problems);
    collection.clear();
    collection.set(
      problems.map(({ file, line, message }) => [
        vscode.Uri.file(file),
        [warningAt(line, message)],
      ]),
    );
  });
}

function warningAt(line: number, message: string): vscode.Diagnostic {
  const index = Math.max(line - 1, 0);
  const range = new vscode.Range(index, 0, index, Number.MAX_SAFE_INTEGER);
  const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
  diagnostic.source = 'Etude';
  return diagnostic;
}
