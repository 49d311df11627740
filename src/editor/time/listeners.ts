import * as vscode from 'vscode';
import { Burst } from './burst';
import type { Detector, Whereabouts } from './detector';
import { whereIs, type Places } from './places';

/** Logs scroll by themselves as they grow. */
const IGNORED_SCHEMES = new Set(['output', 'debug', 'log']);

/** Passes the editor's events to the detector. `flush` passes on a key that is still held back. */
export function listen(detector: Detector, places: () => Places) {
  const { window, debug } = vscode;
  const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
  const anywhere = (): Whereabouts | undefined => locateUser(places());
  let scrolling = watchScrolling(detector, places);

  const burst = new Burst<vscode.TextEditor>({
    onKey: ({ document }, at) => detector.personAt(at, () => locateDocument(places(), document)),
    onEnd() {
      for (const { document } of window.visibleTextEditors) detector.disturb(document);
      scrolling = watchScrolling(detector, places);
    },
  });

  /** Every key also raises the events of scrolling, which add nothing while someone types. */
  function begin(editor: vscode.TextEditor): void {
    burst.end();
    if (!detector.input(() => locateDocument(places(), editor.document))) return;
    burst.begin(editor);
    scrolling.dispose();
  }

  const listeners = vscode.Disposable.from(
    window.onDidChangeTextEditorSelection(({ kind, textEditor }) => {
      if (kind !== Keyboard && kind !== Mouse) detector.disturb(textEditor.document);
      else if (textEditor === burst.editor) burst.keyAt = Date.now();
      else begin(textEditor);
    }),
    window.onDidChangeActiveTextEditor((editor) => {
      burst.end();
      if (editor) detector.action(() => unnamed(locateDocument(places(), editor.document)));
    }),
    window.onDidChangeNotebookEditorSelection(({ notebookEditor: { notebook } }) => {
      detector.action(() => unnamed(whereIs(places(), notebook.uri.fsPath)));
    }),
    debug.onDidChangeActiveStackItem(() => detector.action(anywhere)),
    window.onDidChangeActiveTerminal(() => detector.action(anywhere)),
    window.onDidStartTerminalShellExecution(() => detector.action(anywhere)),
    window.onDidChangeTerminalState(({ state }) => {
      if (state.isInteractedWith) detector.terminalUsed(anywhere);
    }),
    window.onDidChangeWindowState(() => {
      burst.end();
      detector.windowChanged();
    }),
    { dispose: () => burst.end() },
    { dispose: () => void scrolling.dispose() },
  );
  return { listeners, flush: () => burst.end() };
}

/** Tells the detector of scrolling, and of whatever else may have moved a viewport. */
function watchScrolling(detector: Detector, places: () => Places): vscode.Disposable {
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
      detector.scrolled(document, () => unnamed(locateDocument(places(), document)));
    }),
    workspace.onDidChangeTextDocument(({ document }) => detector.disturb(document)),
    window.onDidChangeVisibleTextEditors((editors) => {
      noteTopLines(editors);
      for (const { document } of editors) detector.disturb(document);
    }),
  );
}

/** No API says which part has the focus, so a terminal in the project comes before the editor. */
export function locateUser(places: Places): Whereabouts | undefined {
  const { activeTerminal: terminal, activeTextEditor: editor } = vscode.window;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const cwd = terminal?.state.isInteractedWith
    ? (terminal.shellIntegration?.cwd ?? folder)
    : undefined;
  if (isProject(places, cwd)) return { place: 'project' };
  if (editor) {
    const whereabouts = unnamed(locateDocument(places, editor.document));
    // A note left open above the terminal must not turn other work into study.
    return cwd && whereabouts?.place === 'notes' ? { place: 'elsewhere' } : whereabouts;
  }
  return { place: !cwd && isProject(places, folder) ? 'project' : 'elsewhere' };
}

function isProject(places: Places, folder: vscode.Uri | undefined): boolean {
  return folder !== undefined && whereIs(places, folder.fsPath).place === 'project';
}

function locateDocument(places: Places, document: vscode.TextDocument): Whereabouts | undefined {
  if (IGNORED_SCHEMES.has(document.uri.scheme)) return undefined;
  const language = document.languageId;
  if (!document.isUntitled) return { ...whereIs(places, document.uri.fsPath), language };
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  return { place: isProject(places, folder) ? 'project' : 'elsewhere', language };
}

/** A file is among those worked on only once the user has typed or clicked in it. */
function unnamed(whereabouts: Whereabouts | undefined): Whereabouts | undefined {
  return whereabouts && { ...whereabouts, file: undefined };
}
