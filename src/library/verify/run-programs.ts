import { join } from 'node:path';
import type { RunResult } from '../run/process';
import type { Bench } from '../run/runner';
import { runnerNames, runners, type RunnerName } from '../run/runners';
import { withScratch } from '../run/scratch';

export interface Program {
  language: RunnerName;
  code: string;
  /** Code that runs first. */
  setup?: string[];
  /** Wrong code may never end, so it is given less time. */
  expected?: 'right' | 'wrong';
}

/** Right code gets long enough for a busy machine. Wrong code may be an endless loop. */
export const timeLimits = { right: 60_000, wrong: 5000 };

const atOnce = 2;

/** Gives each program with its result, in order. Programs of one language are compiled together. */
export async function runPrograms<Given extends Program>(
  programs: Given[],
  bench: Bench,
): Promise<(Given & { result: RunResult })[]> {
  const keyOf = ({ language, setup = [], code }: Program) => [language, setup, code];
  const all = programs.map((program) => ({
    ...program,
    result: bench.results.get(keyOf(program)) as RunResult | undefined,
  }));
  await withScratch(async (folder) => {
    for (const language of runnerNames) {
      const open = all.filter((each) => each.language === language && !each.result);
      if (!open.length) continue;
      const snippets = open.map(({ setup = [], code, expected = 'right' }) => ({
        parts: [...setup, code],
        script: [...setup, code].join('\n'),
        limits: { timeLimit: timeLimits[expected] },
      }));
      const runs = await runners[language].claims(snippets, bench, join(folder, language));
      await forEachAtOnce([...open.entries()], async ([index, program]) => {
        const result = await runs[index]?.();
        program.result = result;
        // Running out of time may be the machine's doing.
        if (result?.outcome !== 'timed-out') bench.results.set(keyOf(program), result);
      });
    }
  });
  return all as (Given & { result: RunResult })[];
}

export async function forEachAtOnce<Item>(items: Item[], work: (item: Item) => Promise<void>) {
  const queue = items.values();
  const lane = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}
