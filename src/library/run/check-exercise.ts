import type { Checked } from '../../core/practice/exercises';
import type { Exercise, ExerciseFile } from '../../formats/library/types';
import type { Limits, RunResult } from './process';
import { describeDifference, describeFailure, sameOutput, shorten } from './report';
import { endMark, type Check, type CheckOptions } from './runner';
import { runners } from './runners';
import { requireSafeName, withScratch } from './scratch';
import { findInstalled } from './tools';

const NOT_RUN = 'Not run, because an earlier check had to be stopped.';

/**
 * Runs each criterion on `files`, with the starter's in place of any that are left out. Throws a
 * `UserError` with the code `missing-interpreter` or `cancelled`.
 */
export async function checkExercise(
  exercise: Exercise,
  files: ExerciseFile[],
  options: CheckOptions = {},
): Promise<Checked> {
  const texts = new Map([...exercise.starter, ...files].map(({ name, text }) => [name, text]));
  for (const name of texts.keys()) requireSafeName(name);
  // bash takes a carriage return for part of the command.
  const all = [...texts].map(([name, text]) => ({ name, text: text.replace(/\r(?=\n)/g, '') }));
  const { runner, setup = '' } = exercise;
  const checks = exercise.criteria.map((criterion) => ({
    criterion,
    setup,
    script: [setup, criterion.before, criterion.code].filter(Boolean).join('\n'),
  }));
  return withScratch(async (folder) => {
    const planning = { findTool: findInstalled, ...options, folder };
    const runs = await runners[runner].checks(checks, all, planning);
    const criteria: Checked['criteria'] = [];
    let stopped = false;
    for (const [index, check] of checks.entries()) {
      const { title } = check.criterion;
      const result: RunResult | undefined = stopped ? undefined : await runs[index]?.();
      if (result?.outcome === 'timed-out') stopped = true;
      const failure = result ? failureOf(check, result, options) : NOT_RUN;
      const output = failure ?? shorten(result?.stdout ?? '');
      criteria.push({ title, passed: failure === undefined, output });
      if (failure !== undefined && options.failFast) break;
    }
    return { passed: criteria.every(({ passed }) => passed), criteria };
  });
}

function failureOf(check: Check, result: RunResult, limits: Limits): string | undefined {
  const { stdout, stderr, outcome, script = check.script } = result;
  const { output } = check.criterion;
  if (outcome !== 'succeeded') {
    return describeFailure({ ...result, stderr: stderr.replace(endMark, '') }, script, limits);
  }
  if (!stderr.includes(endMark)) {
    const cause =
      'The program ended before its check did. Look for code that exits, or that starts tests of its own.';
    return `${cause}\n${shorten(stdout)}`.trim();
  }
  if (output !== undefined && !sameOutput(stdout, output))
    return describeDifference(stdout, output);
  return undefined;
}
