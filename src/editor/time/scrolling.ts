import * as vscode from 'vscode';
import type { Detector, Whereabouts } from './detector';

/** Tells the detector of scrolling, and of whatever else may have moved a viewport. */
export function watchScrolling(
  detector: Detector,
  locate: (document: vscode.TextDocument) => Whereabouts | undefined,
): vscode.Disposable {
  const { window, workspace } = vscode;
  const topLines = new WeakMap<vscode.TextEditor, number | undefined>();
  const noteTopLines = (editors: readonly vscode.TextEditor[]): void => {
    for (const editor of editors) topLines.set(editor, editor.visibleRanges[0]?.start.line);
  };
  noteTopLines(window.visibleTextEditors);

  return vscode.Disposable.from(
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      const before = topLines.get(textEditor);
      noteTopLines([textEditor]);
      // A panel that opens moves only the bottom line.
      if (before === undefined || before === topLines.get(textEditor)) return;
      const { document } = textEditor;
      detector.scrolled(document, () => locate(document));
    }),
    workspace.onDidChangeTextDocument(({ document }) => detector.disturb(document)),
    window.onDidChangeVisibleTextEditors((editors) => {
      noteTopLines(editors);
      for (const { document } of editors) detector.disturb(document);
    }),
  );
}
