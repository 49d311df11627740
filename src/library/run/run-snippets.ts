import { languageOfFence } from '../../formats/code/languages';
import type { ExerciseFile, Runner } from '../../formats/library/types';
import type { RunResult } from './process';
import { endMark } from './runner';
import { runners } from './runners';
import { withScratch } from './scratch';
import { findInstalled } from './tools';

const RUNNERS = new Map<string | undefined, Runner>([
  ['javascript', 'js'],
  ...(['python', 'bash', 'go', 'rust', 'java'] as const).map((name) => [name, name] as const),
]);

/** The runner for a fence's language, if it has one that needs only the user's own tools. */
export function runnerOfFence(fence: string): Runner | undefined {
  return RUNNERS.get(languageOfFence(fence)?.name);
}

/** Runs a card's code as an exercise's check is run: on this machine, with the user's rights. */
export function runSnippet(runner: Runner, code: string, signal: AbortSignal) {
  const { script, files = [] } = asCheck(runner, code);
  return withScratch(async (folder) => {
    const check = { criterion: { title: '' }, setup: '', script };
    const options = { findTool: findInstalled, folder, signal };
    const [run] = await runners[runner].checks([check], files, options);
    const result = (await run?.()) as RunResult;
    return { ...result, stderr: result.stderr.replace(endMark, '') };
  });
}

/** A check is bare statements, and a card may show a whole program. */
function asCheck(runner: Runner, code: string): { script: string; files?: ExerciseFile[] } {
  if (runner === 'bash') return { script: `set +e; trap - ERR\n${code}` };
  if (runner === 'rust' && /^fn main\(/m.test(code)) return { script: `${code}\nmain();` };
  const [beforeMain = '', afterMain] = code.split(/\bvoid main\(\s*\w/);
  const name = [...beforeMain.matchAll(/^(?:public |final )*class (\w+)/gm)].at(-1)?.[1];
  if (runner !== 'java' || afterMain === undefined || !name) return { script: code };
  return { script: `${name}.main(new String[0]);`, files: [{ name: `${name}.java`, text: code }] };
}
