import * as z from 'zod';
import { writeFence } from '../markdown';
import { withResult, type QuestionKind } from './kind';
import { codeOf, exactFence, labelled, mainFence, type Code } from './parts';

interface Fix {
  line: number;
  fix: string;
}

type Shown = { language: string; lines: string[] };

/** The reader picks the faulty line. */
export const line: QuestionKind<Fix & { code: Code }, { line: number }, Shown, Fix> = {
  read(blocks) {
    const fence = mainFence(blocks);
    const [number] = labelled(blocks, 'Line');
    const [fix] = labelled(blocks, 'Fix');
    if (!fence || !number || !fix) return 'A line question needs a code fence, "Line:" and "Fix:".';
    const line = Number(number.value);
    const code = codeOf(fence);
    const count = code.text.split('\n').length;
    if (!Number.isInteger(line) || line < 1 || line > count) {
      return `"Line:" must be a number from 1 to ${count}.`;
    }
    return { part: { code, line, fix: fix.value }, used: [fence, number.block, fix.block] };
  },
  write: ({ code, line, fix }, style) => [
    exactFence(code),
    `Line: ${line}`,
    `Fix: ${style.span(fix)}`,
  ],
  claims: (part, prover) =>
    withResult('line', prover, (fence) => [
      fence.fails(fence.code, 'The code as shown'),
      fence.holds(withFix(fence.code, part), 'With the fix: '),
    ]),
  present: ({ code }) => ({ language: code.language, lines: code.text.split('\n') }),
  answer: z.object({ line: z.int().min(1) }),
  judge: (question, answer) => ({ correct: answer.line === question.line }),
  reveal: ({ line, fix }) => ({ line, fix }),
  describeShown: ({ language, lines }) => writeFence(lines.map(numbered).join('\n'), language),
  describeRight: ({ line, fix }) => `Line ${line} should be:\n\n${writeFence(fix)}`,
  describeAnswer: ({ line }) => `Line ${line}`,
};

/** A fix that has no indent of its own takes the faulty line's. */
function withFix(code: string, { line, fix }: Fix): string {
  const lines = code.split('\n');
  const indent = /^\s/.test(fix) ? '' : (/^\s*/.exec(lines[line - 1] ?? '')?.[0] ?? '');
  return lines.with(line - 1, indent + fix).join('\n');
}

function numbered(line: string, index: number): string {
  return `${String(index + 1).padStart(2)}  ${line}`;
}
