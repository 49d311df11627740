import { fencesOf, isResult } from '../library/shown';
import { fromVerbatim } from '../library/verbatim';
import { withResult } from './kind';
import { exactFence } from './parts';
import { typedKind, type Exactness } from './typed';

/** The reader types what the code prints. */
export const predict = typedKind<Exactness & { output: string }>({
  read(blocks) {
    const fences = fencesOf(blocks);
    const index = fences.findLastIndex(({ language }) => language === 'output');
    const output = fences[index];
    if (!output) return 'A predict question needs an output fence, which is its answer.';
    const errors = fences.slice(index + 1, index + 2).filter(isResult);
    return { part: { output: fromVerbatim(output.text) }, used: [output, ...errors] };
  },
  write: ({ output }) => [exactFence({ language: 'output', text: output })],
  claims: (_, prover) => withResult('predict', prover, (fence) => [fence.holds()]),
  accepted: ({ output }) => [output],
});
