import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '../../../calls/errors';
import type { ExerciseFile } from '../../../formats/library/types';
import { runEntry, runJavaScript } from '../node';
import { notCompiled, type RunResult } from '../process';
import { scriptName, type ExerciseRunner } from '../runner';
import type { Compiled } from '../typescript';
import { importsPackage, javascriptEnding, runModule } from './javascript';

/** Loading the compiler takes seconds on a slow machine, which is not the user's code's fault. */
const compilerLimits = { timeLimit: 60_000, outputLimit: 20_000_000 };

export const typescript: ExerciseRunner = {
  claims: (snippets, bench) =>
    snippets.map((snippet) => async () => {
      const needsTypes = importsPackage(snippet.script) || /['"]node:/.test(snippet.script);
      const packages = needsTypes ? await bench.packages('npm') : undefined;
      const program = bench.compile(withScript(snippet.script, []), packages);
      return (
        refusalOf(program) ?? runModule({ ...snippet, script: scriptOf(program) }, bench, packages)
      );
    }),
  async checks(checks, files, options) {
    const { compile, typescriptPaths = [], signal } = options;
    const programs = checks.map(({ script }) => withScript(script, files));
    const compiled = compile
      ? programs.map((program) => compile(program))
      : await compileInChild(programs, typescriptPaths, signal);
    return compiled.map((program) => async () => {
      const script = scriptOf(program);
      const result =
        refusalOf(program) ??
        (await runJavaScript(script + javascriptEnding, program.files, options));
      return { ...result, script };
    });
  },
};

/** The files with the script that is checked and run beside them. */
function withScript(code: string, files: ExerciseFile[]): ExerciseFile[] {
  return [...files, { name: `${scriptName}.ts`, text: code }];
}

/** One process compiles all the programs, with the first compiler that has its `lib` files. */
async function compileInChild(
  programs: ExerciseFile[][],
  compilerPaths: string[],
  signal?: AbortSignal,
): Promise<Compiled[]> {
  const found = compilerPaths.find(
    (path) => existsSync(path) && existsSync(join(dirname(path), 'lib.es5.d.ts')),
  );
  if (!found) {
    const message = 'This needs TypeScript, and it was not found in the editor or the workspace.';
    throw new UserError(message, 'missing-interpreter');
  }
  const request = { compilerPath: resolve(found), programs };
  const result = await runEntry('compile-typescript', request, { ...compilerLimits, signal });
  if (result.outcome === 'succeeded') return JSON.parse(result.stdout) as Compiled[];
  const cause = /^\w*Error.*/m.exec(result.stderr)?.[0] ?? 'it took too long';
  throw new UserError(`TypeScript could not check the files: ${cause}`);
}

function refusalOf({ errors }: Compiled): RunResult | undefined {
  return errors.length > 0 ? notCompiled(errors.join('\n')) : undefined;
}

function scriptOf({ files }: Compiled): string {
  return files.find(({ name }) => name === `${scriptName}.js`)?.text ?? '';
}
