import type { Fence, Section } from '../../formats/library/outline';
import { fencesOf, isResult } from '../../formats/library/shown';
import type { Problem } from '../../formats/files/parsed';
import { runnerNames, type RunnerName } from '../run/runners';

export const NO_RUNNER = `Only these can run: ${runnerNames.join(', ')}.`;

/** A `run` or `proof` fence, with what runs before it and what the file says that it does. */
export interface Example {
  fence: Fence;
  runner: RunnerName;
  setup: string[];
  output?: string;
  error?: string;
}

/** `shared` is the text above the first heading, whose `setup` fences hold for the whole card. */
export function examplesOf(section: Section, shared: Section, problems: Problem[]): Example[] {
  const inherited = section === shared ? [] : fencesOf(shared.blocks);
  const setups = inherited.filter(({ mode }) => mode === 'setup');
  const examples: Example[] = [];
  let current: Example | undefined;
  for (const fence of fencesOf(section.blocks)) {
    const refuse = (message: string) => problems.push({ line: fence.line, message });
    if (isResult(fence)) {
      const field = fence.language === 'output' ? 'output' : 'error';
      if (!current || field in current) refuse(`This ${field} follows no run or proof fence.`);
      else if (field === 'error' && !fence.text.trim()) refuse('This error fence is empty.');
      else current[field] = fence.text;
      continue;
    }
    current = undefined;
    if (!fence.mode) continue;
    const runner = runnerNames.find((name) => name === fence.language);
    if (!runner) refuse(NO_RUNNER);
    else if (fence.mode === 'setup') setups.push(fence);
    else {
      const setup = setups.filter(({ language }) => language === runner).map(({ text }) => text);
      examples.push((current = { fence, runner, setup }));
    }
  }
  return examples;
}
