import * as z from 'zod';
import { writeFence } from '../markdown';
import { answerText, withResult, type QuestionKind, type RunFence } from './kind';
import { codeOf, exactFence, mainFence, type Code } from './parts';
import { shuffle } from './shuffle';

interface Lines {
  lines: string[];
}

/** The reader puts lines in order. They are named by their text, so equal ones may change places. */
export const order: QuestionKind<{ code: Code }, Lines, Lines & { language: string }, Lines> = {
  read(blocks) {
    const fence = mainFence(blocks);
    const code = fence && codeOf(fence);
    if (!code || new Set(linesOf(code)).size < 2) {
      return 'An order question needs a code fence with two or more different lines.';
    }
    return { part: { code }, used: [fence] };
  },
  write: ({ code }) => [exactFence(code)],
  claims: ({ code }, prover) =>
    withResult('order', prover, (fence) => [fence.holds(), ...swaps(fence, linesOf(code))]),
  present: ({ code }, seed) => ({ language: code.language, lines: scramble(linesOf(code), seed) }),
  answer: z.object({ lines: z.array(answerText).max(500) }),
  judge: ({ code }, { lines }) => ({ correct: lines.join('\n') === linesOf(code).join('\n') }),
  reveal: ({ code }) => ({ lines: linesOf(code) }),
  describeShown: ({ language, lines }) => writeFence(lines.join('\n'), language),
  describeRight: ({ lines }) => writeFence(lines.join('\n')),
  describeAnswer: ({ lines }) => lines.join('\n'),
};

/** Blank lines have no right place, so they are not offered. */
function linesOf(code: Code): string[] {
  return code.text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

/** Moving the first line to the end changes any list whose lines are not all the same. */
function scramble(lines: string[], seed: string): string[] {
  const shuffled = shuffle(lines, seed);
  const solved = shuffled.every((line, index) => line === lines[index]);
  return solved ? [...lines.slice(1), ...lines.slice(0, 1)] : shuffled;
}

function swaps<Claim>(fence: RunFence<Claim>, lines: string[]): Claim[] {
  return lines.flatMap((line, index) => {
    const next = lines[index + 1];
    if (next === undefined || next === line) return [];
    const swapped = lines.toSpliced(index, 2, next, line).join('\n');
    return [fence.fails(swapped, `Swapping lines ${index + 1} and ${index + 2}`)];
  });
}
