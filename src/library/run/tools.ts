import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { codeOf, UserError } from '../../calls/errors';
import { runProcess } from './process';

export interface Tool {
  program: string;
  env?: NodeJS.ProcessEnv;
}

export type ToolName = keyof typeof tools;
export type FindTool = (name: ToolName, signal?: AbortSignal) => Promise<Tool>;

interface Wanted {
  title: string;
  programs: (isWindows: boolean) => string[];
  /** Arguments with which a working installation succeeds. */
  probe: string[];
  source: string;
}

const tools = {
  python: {
    title: 'Python 3',
    programs: (isWindows) => (isWindows ? ['py', 'python'] : ['python3']),
    probe: ['-c', 'import sys; sys.exit(sys.version_info < (3,))'],
    source: 'https://www.python.org/downloads/',
  },
  bash: {
    title: 'bash',
    programs: (isWindows) => (isWindows ? [...gitShells(), 'bash'] : ['bash']),
    probe: ['-c', ':'],
    source: 'https://git-scm.com/downloads',
  },
  go: { title: 'Go', programs: () => ['go'], probe: ['version'], source: 'https://go.dev/dl/' },
  rust: { title: 'Rust', programs: () => ['rustc'], probe: ['-V'], source: 'https://rustup.rs' },
  java: {
    title: 'a Java Development Kit, 17 or later',
    programs: () => ['java'],
    // A runtime alone has no compiler, and an older Java refuses the last option.
    probe: ['-m', 'jdk.compiler/com.sun.tools.javac.Main', '--release', '17', '-version'],
    source: 'https://adoptium.net',
  },
} satisfies Record<string, Wanted>;

/**
 * The user's own program. It is tried first, because a name on PATH may be only a stub that offers
 * to install it, as `python` is on Windows and `java` on macOS.
 */
export const findInstalled: FindTool = async (name, signal) => {
  const { title, programs, probe, source } = tools[name];
  for (const program of programs(process.platform === 'win32')) {
    try {
      const command = { program, args: probe, cwd: tmpdir() };
      const { outcome } = await runProcess(command, { timeLimit: 60_000, signal });
      if (outcome === 'succeeded') return { program };
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
  throw missing(title, source);
};

export function missing(title: string, source: string): UserError {
  const message = `This needs ${title}, which was not found. Install it from ${source} or add it to PATH, then restart the editor.`;
  return new UserError(message, 'missing-interpreter');
}

/** Git's bash, for all users, for this one or beside the `git` on PATH. Plain `bash` is WSL. */
function gitShells(): string[] {
  const { ProgramFiles = 'C:\\Program Files', LOCALAPPDATA, PATH = '' } = process.env;
  const onPath = PATH.split(delimiter).filter((folder) => /[\\/]cmd[\\/]?$/i.test(folder));
  return [
    join(ProgramFiles, 'Git'),
    ...(LOCALAPPDATA ? [join(LOCALAPPDATA, 'Programs', 'Git')] : []),
    ...onPath.map((folder) => dirname(folder)),
  ].map((folder) => join(folder, 'bin', 'bash.exe'));
}
