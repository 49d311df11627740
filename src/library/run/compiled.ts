import { join } from 'node:path';
import { UserError } from '../../calls/errors';
import type { ExerciseFile } from '../../formats/library/types';
import { runProcess, type Limits, type RunResult } from './process';
import { inScratch, withoutFolder, writeFiles } from './scratch';
import type { Tool } from './tools';

export interface Source {
  files: ExerciseFile[];
  limits: Limits;
}

/** A first build also compiles the standard library, which is not the user's code's fault. */
const compilerLimits = { timeLimit: 600_000, outputLimit: 20_000_000 };

/** Gives each program a folder of its own. */
export function placeSources(folder: string, sources: Source[]) {
  return Promise.all(
    sources.map(async (source, index) => {
      const home = join(folder, `p${index}`);
      await writeFiles(home, source.files);
      return { ...source, home };
    }),
  );
}

export async function runCompiler(tool: Tool, args: string[], cwd: string, signal?: AbortSignal) {
  const result = await runProcess({ ...tool, args, cwd }, { ...compilerLimits, signal });
  if (result.outcome === 'timed-out') throw new UserError('The compiler took too long.');
  return result;
}

/** Runs what was built in `home`, beside a fresh copy of its files. */
export async function runBuilt(
  program: string,
  args: string[],
  { files, limits, home }: Source & { home: string },
): Promise<RunResult> {
  const result = await inScratch(files, ({ outer, work }) =>
    runProcess({ program, args, cwd: work, env: { TMPDIR: outer } }, limits),
  );
  return { ...result, stderr: withoutFolder(result.stderr, home) };
}

export function executable(path: string): string {
  return process.platform === 'win32' ? `${path}.exe` : path;
}

/** Takes what a global `pattern` matches out of the code, for a language that wants it elsewhere. */
export function hoist(code: string, pattern: RegExp): [hoisted: string, rest: string] {
  return [[...new Set(code.match(pattern))].join('\n'), code.replace(pattern, '')];
}
