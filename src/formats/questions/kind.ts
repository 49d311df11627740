import * as z from 'zod';
import type { Block } from '../library/outline';
import type { Difference } from '../typed/difference';

/** What a question of any kind has. The prompt, hints and explanation are markdown. */
export interface Asked {
  /** Unique in its card. `<card id>#<question id>` keys the review history. */
  id: string;
  prompt: string;
  hints: string[];
  explanation: string;
}

/**
 * All that Etude knows of a kind of question, but how a page draws it. `Part` is what the kind adds
 * to a question, `Given` is an answer, `Shown` is what the reader sees before answering, and
 * `Right` what they see afterwards.
 */
export interface QuestionKind<Part, Given, Shown, Right> {
  /** Gives the part and the blocks that the prompt must not show, or else what is missing. */
  read(blocks: Block[]): { part: Part; used: Block[] } | string;
  /** The paragraphs that `read` takes back. */
  write(part: Part, style: Style): string[];
  /** What has to be true of the question's code, or else why that cannot be checked. */
  claims<Claim>(part: Part, prover: Prover<Claim>): Claim[] | string;
  /** The same `seed` gives the same order. */
  present(part: Part, seed: string): Shown;
  answer: z.ZodObject & z.ZodType<Given>;
  /** Nothing means that the answer does not fit the question. */
  judge(question: Part & Asked, answer: Given): Judgement | undefined;
  reveal(part: Part): Right;
  /** These three are for files and prompts. The first two are markdown, and the last plain text. */
  describeShown(shown: Shown): string;
  describeRight(right: Right): string;
  describeAnswer(answer: Given): string;
}

export interface Judgement {
  correct: boolean;
  /** Markdown about this answer: why the picked option is right or wrong, or what was missed. */
  feedback?: string;
  /** Set on a typed answer that did not match, which is the one case that the user can overrule. */
  difference?: Difference;
}

/** How a field's text is put on the page. */
export interface Style {
  prose: (text: string) => string;
  span: (text: string) => string;
}

/** Makes claims about a question's `run` fence, for whoever runs them. */
export interface Prover<Claim> {
  /** Absent when the question has no `run` fence. */
  fence?: RunFence<Claim>;
  hasProof: boolean;
}

export interface RunFence<Claim> {
  code: string;
  /** Whether an `output` or `error` fence says what it does. */
  hasResult: boolean;
  /** The code gives that result. `context` starts the message if it does not. */
  holds(code?: string, context?: string): Claim;
  fails(code: string, subject: string): Claim;
  /** The fence prints this, with its lines joined by a space. */
  prints(text: string): Claim;
}

export const answerText = z.string().max(20_000);

/** For a kind whose claims need a `run` fence with a result. */
export function withResult<Claim>(
  kind: string,
  { fence }: Prover<Claim>,
  claims: (fence: RunFence<Claim>) => Claim[] | string,
): Claim[] | string {
  return fence?.hasResult ? claims(fence) : `A ${kind} question needs a run fence and its output.`;
}
