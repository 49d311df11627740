import { spawn, type ChildProcess } from 'node:child_process';
import { codeOf, UserError } from '../../calls/errors';

export interface Limits {
  /** Milliseconds for one program. */
  timeLimit?: number;
  /** Characters of output, both streams together. */
  outputLimit?: number;
  signal?: AbortSignal;
}

export interface RunResult {
  outcome: 'succeeded' | 'failed' | 'timed-out' | 'too-much-output';
  stdout: string;
  stderr: string;
  /** Set when the compiler refused the program, so that nothing ran. */
  isCompileError?: true;
  /** The text that line numbers in an error refer to, if a compiler rewrote the script. */
  script?: string;
}

interface Command {
  program: string;
  args: string[];
  cwd: string;
  /** Added to the few variables that `environment` passes on. */
  env?: NodeJS.ProcessEnv;
}

export const defaultLimits = { timeLimit: 10_000, outputLimit: 200_000 };

/** How long a background job may hold the pipes open after the program itself has ended. */
const lingerTime = 1000;

/** Rejects with the system's error if it cannot start, and with a `cancelled` one on abort. */
export function runProcess(command: Command, limits: Limits): Promise<RunResult> {
  const { signal, outputLimit = defaultLimits.outputLimit } = limits;
  if (signal?.aborted) return Promise.reject(cancelled());
  return new Promise((resolve, reject) => {
    const child = spawn(command.program, command.args, {
      cwd: command.cwd,
      env: environment(command.env),
      stdio: ['ignore', 'pipe', 'pipe'],
      // A process group of its own lets one signal reach everything that it starts.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    const printed = { stdout: '', stderr: '' };
    let stoppedFor: RunResult['outcome'] | undefined;
    const stop = (reason?: RunResult['outcome']) => {
      stoppedFor ??= reason;
      killTree(child);
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const abort = () => stop();
    let timer = setTimeout(stop, limits.timeLimit ?? defaultLimits.timeLimit, 'timed-out');
    signal?.addEventListener('abort', abort);

    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (chunk: string) => {
        const room = outputLimit - printed.stdout.length - printed.stderr.length;
        printed[name] += chunk.slice(0, room);
        if (chunk.length > room) stop('too-much-output');
      });
    }
    child.on('error', reject);
    child.on('exit', () => {
      clearTimeout(timer);
      timer = setTimeout(abort, lingerTime);
    });
    child.on('close', (status) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      killTree(child);
      if (signal?.aborted) reject(cancelled());
      else resolve({ ...printed, outcome: stoppedFor ?? (status === 0 ? 'succeeded' : 'failed') });
    });
  });
}

export function notCompiled(stderr: string): RunResult {
  return { outcome: 'failed', stdout: '', stderr, isCompileError: true };
}

/** Only what finds the programs is passed on: no tokens, and no GIT_DIR of a real repository. */
export function environment(extra?: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const needed =
    /^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|PROGRAM(DATA|FILES.*)|SYSTEMROOT|WINDIR|COMSPEC|TE?MP|TMPDIR|LD_LIBRARY_PATH|PYTHONHOME|GOROOT|GOCACHE|(JAVA|CARGO|RUSTUP)_HOME|RUSTUP_TOOLCHAIN|(PYENV|ASDF|MISE)_\w+)$/i;
  const kept = Object.entries(process.env).filter(([name]) => needed.test(name));
  return { ...Object.fromEntries(kept), TZ: 'UTC', NO_COLOR: '1', ...extra };
}

function cancelled(): UserError {
  return new UserError('The check was cancelled.', 'cancelled');
}

function killTree(child: ChildProcess): void {
  if (child.pid === undefined) return;
  if (process.platform === 'win32') {
    if (child.exitCode !== null) return;
    const killer = spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], {
      windowsHide: true,
    });
    // This comes after a failure to start, too. Ending the program alone is the next best thing.
    killer.on('close', () => child.kill()).on('error', () => undefined);
    return;
  }
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch (error) {
    // The group is usually empty already.
    if (codeOf(error) !== 'ESRCH') child.kill('SIGKILL');
  }
}
