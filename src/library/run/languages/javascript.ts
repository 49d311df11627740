import { messageOf } from '../../../calls/errors';
import { runJavaScript } from '../node';
import { notCompiled } from '../process';
import {
  endMark,
  withDatabaseFor,
  type Bench,
  type ClaimRunner,
  type ExerciseRunner,
  type Snippet,
} from '../runner';

/** `beforeExit` waits for what the check started, and `process.exit` skips it. */
export const javascriptEnding = `
;import { writeSync as etudeWrite } from 'node:fs';
globalThis.process.once('beforeExit', () => etudeWrite(2, '${endMark}'));`;

export const javascript: ExerciseRunner = {
  claims: (snippets, bench) =>
    snippets.map((snippet) => async () => {
      const packages = importsPackage(snippet.script) ? await bench.packages('npm') : undefined;
      return runModule(snippet, bench, packages);
    }),
  checks: (checks, files, options) =>
    checks.map((check) => () => runJavaScript(check.script + javascriptEnding, files, options)),
};

export const react: ClaimRunner = {
  claims: (snippets, bench) =>
    snippets.map((snippet) => async () => {
      let script: string;
      try {
        script = bench.transpile(snippet.script);
      } catch (error) {
        return notCompiled(messageOf(error));
      }
      const flags = ['--require', bench.domModule];
      return runModule({ ...snippet, script }, bench, await bench.packages('npm'), flags);
    }),
};

export function importsPackage(script: string): boolean {
  return /\b(from|import|require)\s*\(?['"](?!node:)[@a-z]/.test(script);
}

export function runModule(
  { script, limits }: Snippet,
  bench: Bench,
  packages?: string,
  flags?: string[],
) {
  // Next.js leaves it to a bundler to add the ending.
  const code = script.replace(/(?<=\b(?:from |import\()['"]next\/[\w/-]+)(?=['"])/g, '.js');
  return withDatabaseFor(script, bench, (env) =>
    runJavaScript(code, [], { ...limits, packages, flags, env }),
  );
}
