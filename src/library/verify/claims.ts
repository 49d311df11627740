import type { Section } from '../../formats/library/outline';
import { isQuestion, readQuestion } from '../../formats/library/read-question';
import { withoutHidden } from '../../formats/library/shown';
import type { Problem } from '../../formats/files/parsed';
import type { RunFence } from '../../formats/questions/kind';
import { kindOf } from '../../formats/questions/kinds';
import { mainFence, splitAtLabel } from '../../formats/questions/parts';
import type { RunResult } from '../run/process';
import { describeDifference, describeFailure, sameOutput, shorten } from '../run/report';
import { examplesOf, type Example } from './examples';
import type { Program } from './run-programs';

/** A program that a file makes a claim about, at `line`. */
export interface Claim extends Program {
  line: number;
  /** Says what differs, or nothing if the claim is true. */
  judge: (result: RunResult) => string | undefined;
}

/** Everything that the sections claim about code. A claim that cannot be run is a problem. */
export function claimsOf(sections: Section[], problems: Problem[]): Claim[] {
  return sections.flatMap((section) => {
    const examples = examplesOf(section, sections[0] ?? section, problems);
    const question = isQuestion(section) ? readQuestion(section, []) : undefined;
    if (!question) return examples.map((example) => holds(example));

    const fence = mainFence(splitAtLabel(withoutHidden(section.blocks), 'Because')[0]);
    const main = examples.find((example) => example.fence === fence);
    const others = examples.filter((example) => example !== main);
    const claims = kindOf(question).claims(question, {
      fence: main && runFenceOf(main),
      hasProof: others.some((other) => other.fence.mode === 'proof'),
    });
    if (typeof claims === 'string') problems.push({ line: section.line, message: claims });
    return [...(typeof claims === 'string' ? [] : claims), ...others.map((other) => holds(other))];
  });
}

function runFenceOf(main: Example): RunFence<Claim> {
  const joined = (stdout: string) => stdout.trimEnd().replace(/ *\r?\n/g, ' ');
  return {
    code: main.fence.text,
    hasResult: (main.output ?? main.error) !== undefined,
    holds: (code, context) => holds(main, code, context),
    fails: (code, subject) => fails(main, code, subject),
    prints: (output) => ({
      ...holds(main),
      judge: (result) =>
        difference({ ...main, output }, { ...result, stdout: joined(result.stdout) }),
    }),
  };
}

function holds(example: Example, code = example.fence.text, context = ''): Claim {
  const judge = (result: RunResult) => {
    const found = difference(example, result, code);
    return found && context + found;
  };
  return { language: example.runner, setup: example.setup, line: example.fence.line, code, judge };
}

function fails(example: Example, code: string, subject: string): Claim {
  const judge = (result: RunResult) =>
    difference(example, result) ? undefined : `${subject} also gives the output.`;
  return { ...holds(example, code), expected: 'wrong', judge };
}

function difference(example: Example, result: RunResult, code = example.fence.text) {
  const { output, error, setup } = example;
  if (error !== undefined && result.outcome === 'succeeded') {
    return `It succeeds, and should fail with: ${error}`;
  }
  if (result.outcome !== (error === undefined ? 'succeeded' : 'failed')) {
    return `It does not finish:\n${describeFailure(result, [...setup, code].join('\n'), {})}`;
  }
  if (error !== undefined && !result.stderr.includes(error.trim())) {
    return `The error should contain: ${error}\nIt is:\n${shorten(result.stderr)}`;
  }
  if (output !== undefined && !sameOutput(result.stdout, output)) {
    return `The output differs.\n${describeDifference(result.stdout, output)}`;
  }
  return undefined;
}
