import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { boundedOutput } from '../../formats/terminal/output';
import type { Shell } from '../shell/shell';

export interface FinishedCommand {
  command: string;
  /** Undefined after Ctrl+C, except in PowerShell. */
  exitCode: number | undefined;
  /** Such as `bash` or `pwsh`. A task has none, since its exit code is its process's own. */
  shellType?: string;
  /** The start and the end of the output, without terminal codes. Secrets are still in it. */
  output: string;
  cwd: string | undefined;
}

interface Recording {
  execution: vscode.TerminalShellExecution;
  /** The kind of shell at the start. Later the editor may name the program that runs in it. */
  shellType: string | undefined;
  /** The output, once the command has ended. */
  finish(): Promise<string>;
}

const REMEMBERED_TASKS = 100;
const FIRST_OUTPUT_MILLISECONDS = 1000;
/** How long the last output may take to arrive after its command has ended. */
const LAST_OUTPUT_MILLISECONDS = 1000;

/** Commands and tasks that end in this window's terminals. Silent in a disabled workspace. */
export function watchTerminal(shell: Shell): vscode.Event<FinishedCommand> {
  const ended = new vscode.EventEmitter<FinishedCommand>();
  // Each terminal has one recording, so a command that never ends is forgotten when the next
  // starts.
  const recordings = new WeakMap<vscode.Terminal, Recording>();
  const processOfTask = new WeakMap<vscode.TaskExecution, number>();
  let taskProcesses: (number | undefined)[] = [];

  async function report(run: Omit<FinishedCommand, 'output'>, recording?: Recording) {
    const output = (await recording?.finish()) ?? '';
    if (run.command.trim() !== '' && !shell.isDisabled()) ended.fire({ ...run, output });
  }

  async function endCommand(event: vscode.TerminalShellExecutionEndEvent) {
    const { terminal, execution, exitCode } = event;
    const recording = recordings.get(terminal);
    // A task may announce itself as a command too. It is reported when its process ends.
    if (recording?.execution !== execution || taskProcesses.includes(await terminal.processId))
      return;
    const { commandLine, cwd } = execution;
    const { shellType } = recording;
    await report({ command: commandLine.value, exitCode, shellType, cwd: cwd?.fsPath }, recording);
  }

  async function endTask({ execution, exitCode }: vscode.TaskProcessEndEvent) {
    const terminal = await terminalOfProcess(processOfTask.get(execution));
    // A short task ends before the terminal has drawn its first line.
    if (terminal && !recordings.has(terminal)) await delay(FIRST_OUTPUT_MILLISECONDS);
    const recording = terminal && recordings.get(terminal);
    if (terminal) recordings.delete(terminal);
    const { task } = execution;
    await report({ command: commandOfTask(task), exitCode, cwd: folderOfTask(task) }, recording);
  }

  shell.own(
    ended,
    vscode.window.onDidStartTerminalShellExecution((event) => {
      if (!shell.isDisabled()) recordings.set(event.terminal, record(event));
    }),
    vscode.window.onDidEndTerminalShellExecution((event) =>
      shell.background(() => endCommand(event)),
    ),
    vscode.tasks.onDidStartTaskProcess(({ execution, processId }) => {
      processOfTask.set(execution, processId);
      taskProcesses = [...taskProcesses, processId].slice(-REMEMBERED_TASKS);
    }),
    vscode.tasks.onDidEndTaskProcess((event) => shell.background(() => endTask(event))),
  );
  return ended.event;
}

/** Must be called in the start event: the editor keeps no output for a later reader. */
function record({ execution, terminal }: vscode.TerminalShellExecutionStartEvent): Recording {
  const output = boundedOutput();
  const chunks = execution.read();
  const drained = (async () => {
    for await (const chunk of chunks) output.add(chunk);
  })().catch(() => undefined);
  return {
    execution,
    shellType: terminal.state.shell,
    async finish() {
      await Promise.race([drained, delay(LAST_OUTPUT_MILLISECONDS)]);
      return output.text();
    },
  };
}

/** A task's command line, or its name when it has none. */
function commandOfTask({ execution, name }: vscode.Task): string {
  if (execution instanceof vscode.ProcessExecution)
    return [execution.process, ...execution.args].join(' ');
  if (!(execution instanceof vscode.ShellExecution)) return name;
  const words = [execution.command ?? name, ...(execution.args ?? [])];
  return (
    execution.commandLine ??
    words.map((word) => (typeof word === 'string' ? word : word.value)).join(' ')
  );
}

function folderOfTask({ scope }: vscode.Task): string | undefined {
  return (typeof scope === 'object' ? scope : vscode.workspace.workspaceFolders?.[0])?.uri.fsPath;
}

async function terminalOfProcess(id: number | undefined): Promise<vscode.Terminal | undefined> {
  const { terminals } = vscode.window;
  // A terminal that has no process yet never answers, so the first match is taken as it comes.
  const matches = terminals.map(async (terminal) => {
    if ((await terminal.processId) !== id) throw new Error('Another process.');
    return terminal;
  });
  return Promise.race([Promise.any(matches).catch(() => undefined), delay(1000, undefined)]);
}
