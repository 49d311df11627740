import { languageOfFence } from '../code/languages';
import { fences } from '../markdown';
import type { Gap } from '../typed/code';
import { withResult } from './kind';
import { fillGap, gap, labelled } from './parts';
import { typedKind, type Exactness } from './typed';

const UNKNOWN_LANGUAGE = { quotes: 'differ', caseMatters: true } as const;

/** The reader types what goes in the gap. */
export const blank = typedKind<Exactness & { answers: string[] }>({
  read(blocks) {
    const answers = labelled(blocks, 'Answer');
    if (!answers.length) return 'A blank question needs an "Answer:" line.';
    if (!blocks.some(({ source }) => source.includes(gap)))
      return `A blank question needs a ${gap}.`;
    const part = { answers: answers.map(({ value }) => value) };
    return { part, used: answers.map(({ block }) => block) };
  },
  write: ({ answers }, style) => answers.map((answer) => `Answer: ${style.span(answer)}`),
  claims: ({ answers }, prover) =>
    withResult('blank', prover, (fence) =>
      fence.code.split(gap).length === 2
        ? answers.map((answer) => fence.holds(fillGap(fence.code, answer), `With ${answer}: `))
        : `The run fence needs exactly one ${gap}.`,
    ),
  accepted: ({ answers }) => answers,
  gapIn: gapInCode,
});

/** Nothing when the gap is in prose. */
function gapInCode(prompt: string): Gap | undefined {
  const fence = fences(prompt).find(({ content }) => content.includes(gap));
  const [language = ''] = fence?.info.split(/\s/) ?? [];
  if (!fence || ['', 'text'].includes(language)) return undefined;
  const [before = '', after = ''] = fence.content.split(gap);
  return { before, after, rules: languageOfFence(language)?.code ?? UNKNOWN_LANGUAGE };
}
