import type { Criterion, ExerciseFile } from '../../formats/library/types';
import type { Limits, RunResult } from './process';
import type { FindTool } from './tools';
import type { Compiled } from './typescript';

/** The name, before its extension, of the script that runs beside the files. */
export const scriptName = 'etude-check';

/** What a check writes to standard error once it has reached its end. */
export const endMark = '<etude-check-ended>';

export type Run = () => Promise<RunResult>;

/** One piece of code from a card. */
export interface Snippet {
  /** The setup fences, and then the code. */
  parts: string[];
  /** The same as one text. */
  script: string;
  limits: Limits;
}

export interface Check {
  criterion: Criterion;
  setup: string;
  /** The setup and the criterion's fences as one text. */
  script: string;
}

export interface CheckOptions extends Limits {
  /** Where `typescript.js` may be. The first that exists is used. */
  typescriptPaths?: string[];
  /** A compiler that is already loaded, for a caller that checks many exercises. */
  compile?: (files: ExerciseFile[]) => Compiled;
  /** By default, the user's own programs. */
  findTool?: FindTool;
  /** Ends at the first criterion that fails, and gives no result for the rest. */
  failFast?: boolean;
}

/** The tools and packages that claims run against. Each is installed when first asked for. */
export interface Bench {
  findTool: FindTool;
  /** With `packages`, imports are checked against the types in that npm folder. */
  compile: (files: ExerciseFile[], packages?: string) => Compiled;
  /** Turns JSX into calls and drops types, unchecked. */
  transpile: (code: string) => string;
  /** The folder that holds a registry's pinned packages. */
  packages: (registry: 'npm' | 'pip' | 'maven') => Promise<string>;
  /** The module that gives a program a DOM and React. */
  domModule: string;
  /** Lends an empty PostgreSQL database, as the variables that lead a client to it. */
  withDatabase: (use: (env: NodeJS.ProcessEnv) => Promise<RunResult>) => Promise<RunResult>;
  /** Results of earlier runs, by anything that JSON can hold. */
  results: { get(key: unknown): unknown; set(key: unknown, value: unknown): void };
}

/** Both methods take many programs, to compile them together in `folder`, and keep their order. */
export interface ClaimRunner {
  claims(snippets: Snippet[], bench: Bench, folder: string): Run[] | Promise<Run[]>;
}

export interface ExerciseRunner extends ClaimRunner {
  /** A check that succeeds must have written `endMark`. */
  checks(
    checks: Check[],
    files: ExerciseFile[],
    options: CheckOptions & { findTool: FindTool; folder: string },
  ): Run[] | Promise<Run[]>;
}

/** Code that names `DATABASE_URL` gets a database of its own. */
export function withDatabaseFor(
  script: string,
  bench: Bench,
  run: (env: NodeJS.ProcessEnv) => Promise<RunResult>,
): Promise<RunResult> {
  return script.includes('DATABASE_URL') ? bench.withDatabase(run) : run({});
}
