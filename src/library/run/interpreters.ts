import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { entryPath } from '../../assets';
import { codeOf, UserError } from '../../errors';
import type { ExerciseFile } from '../../formats/library-types';
import { runProcess, type Command, type Limits, type RunResult } from './process';
import { inScratch } from './scratch';

/** The name, before its extension, of the script that runs beside the files. */
export const scriptName = 'etude-check';

const gitConfig = `[user]
name = Learner
email = learner@example.com
[init]
defaultBranch = main
`;
const gitDate = '2024-01-01T12:00:00Z';

/** On Windows, `python3` is often a stub that opens the app store. */
const pythons = process.platform === 'win32' ? ['py', 'python'] : ['python3'];

export function runJavaScript(code: string, files: ExerciseFile[], limits: Limits) {
  const script = { name: `${scriptName}.mjs`, text: code };
  const manifest = { name: 'package.json', text: '{ "type": "module" }' };
  return inScratch([manifest, ...files, script], ({ work }) =>
    runNode([script.name], work, limits),
  );
}

export function runPython(
  code: string,
  files: ExerciseFile[],
  limits: Limits,
  options: string[] = [],
) {
  return inScratch(files, async ({ outer, work }) => {
    const script = join(outer, `${scriptName}.py`);
    await writeFile(script, code);
    const env = environment({
      PYTHONPATH: work,
      TMPDIR: outer,
      PYTHONUTF8: '1',
      PYTHONUNBUFFERED: '1',
      PYTHONDONTWRITEBYTECODE: '1',
    });
    return runFirstFound(
      'Python 3',
      pythons,
      { args: [...options, script], cwd: work, env },
      limits,
    );
  });
}

export function runBash(code: string, files: ExerciseFile[], limits: Limits) {
  return inScratch(files, async ({ outer, work }) => {
    const script = join(outer, `${scriptName}.sh`);
    await writeFile(script, code);
    await writeFile(join(outer, '.gitconfig'), gitConfig);
    const env = environment({
      HOME: outer,
      TMPDIR: outer,
      LC_ALL: 'C',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CEILING_DIRECTORIES: outer,
      GIT_AUTHOR_DATE: gitDate,
      GIT_COMMITTER_DATE: gitDate,
      GIT_EDITOR: 'true',
      GIT_TERMINAL_PROMPT: '0',
    });
    const result = await runFirstFound(
      'bash',
      shells(),
      { args: [script], cwd: work, env },
      limits,
    );
    if (/\bgit: command not found/.test(result.stderr)) throw missing('Git', ['git']);
    return result;
  });
}

/** Starts `<name>.entry.ts` with the path of a file that holds the request as JSON. */
export function runEntry(name: string, request: unknown, limits: Limits): Promise<RunResult> {
  const file = { name: 'request.json', text: JSON.stringify(request) };
  return inScratch([file], ({ work }) => runNode([entryPath(name), file.name], work, limits));
}

/** The editor's own program acts as Node, so nothing has to be installed. */
function runNode(args: string[], cwd: string, limits: Limits): Promise<RunResult> {
  const env = environment({ ELECTRON_RUN_AS_NODE: '1' });
  return runProcess({ program: process.execPath, args, cwd, env }, limits);
}

async function runFirstFound(
  name: string,
  programs: string[],
  command: Omit<Command, 'program'>,
  limits: Limits,
): Promise<RunResult> {
  for (const program of programs) {
    try {
      return await runProcess({ ...command, program }, limits);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
  throw missing(name, programs);
}

/** Git's bash comes first on Windows, where plain `bash` is WSL and sees other paths. */
function shells(): string[] {
  if (process.platform !== 'win32') return ['bash'];
  return [join(process.env.ProgramFiles ?? 'C:\\Program Files', 'Git', 'bin', 'bash.exe'), 'bash'];
}

function missing(name: string, programs: string[]): UserError {
  const message = `This needs ${name}, and ${programs.join(' or ')} was not found. Install it, or add it to PATH.`;
  return new UserError(message, 'missing-interpreter');
}

/** Only what finds the programs is passed on: no tokens, and no GIT_DIR of a real repository. */
function environment(extra: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const needed =
    /^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|WINDIR|COMSPEC|TE?MP|TMPDIR|LD_LIBRARY_PATH|PYTHONHOME|(PYENV|ASDF|MISE)_\w+)$/i;
  const kept = Object.entries(process.env).filter(([name]) => needed.test(name));
  return { ...Object.fromEntries(kept), TZ: 'UTC', NO_COLOR: '1', ...extra };
}
