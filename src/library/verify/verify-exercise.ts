import type { Section } from '../../formats/library/outline';
import type { Exercise, ExerciseFile } from '../../formats/library/types';
import type { Problem } from '../../formats/files/parsed';
import { checkExercise } from '../run/check-exercise';
import type { Bench } from '../run/runner';
import { timeLimits } from './run-programs';

/** The solution must pass, and the starter and the wrong solution must each fail a criterion. */
export async function verifyExercise(
  exercise: Exercise,
  sections: Section[],
  { compile, findTool, results }: Bench,
): Promise<Problem[]> {
  if (results.get(exercise)) return [];
  const lineOf = (heading: string) =>
    sections.find((section) => section.heading === heading)?.line ?? 1;
  const passes = async (files: ExerciseFile[]) => {
    const options = { compile, findTool, timeLimit: timeLimits.wrong, failFast: true };
    return (await checkExercise(exercise, files, options)).passed;
  };
  const options = { compile, findTool, timeLimit: timeLimits.right };
  const { criteria } = await checkExercise(exercise, exercise.solution, options);
  const problems = criteria
    .filter(({ passed }) => !passed)
    .map(({ title, output }) => ({
      line: lineOf(`Check: ${title}`),
      message: `The solution fails this check:\n${output}`,
    }));
  if (await passes([])) {
    problems.push({ line: lineOf('Starter'), message: 'The starter passes every check.' });
  }
  if (!exercise.wrong.length) {
    problems.push({ line: 1, message: 'Give a plausible mistake under "## Wrong".' });
  } else if (await passes(exercise.wrong)) {
    problems.push({ line: lineOf('Wrong'), message: 'The wrong solution passes every check.' });
  }
  if (!problems.length) results.set(exercise, true);
  return problems;
}
