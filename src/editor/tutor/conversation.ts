import type { Further, Job, Outcome, Target } from '../../core/tutor/jobs';
import { codeOf, messageOf, UserError } from '../../calls/errors';
import type { Call } from '../../service/api';
import type { Message } from '../../tutor/http/endpoint.entry';
import { tokensIn } from '../../tutor/room';

const LONGEST_REPLY = 100_000;
const REPORT_INTERVAL = 100;

/** Sends messages to a model, and resolves when the last piece of its reply has come. */
export type Model = (
  messages: Message[],
  control: { target: Target; signal: AbortSignal; onPiece: (text: string) => void },
) => Promise<unknown>;

/** A reply on its way. */
export interface Writing {
  isRetry: boolean;
  /** The model is answering its own questions, without their key. */
  isChecking: boolean;
  characters: number;
  /** The parts that give no answer away. */
  lines: string[];
}

export interface Conversation {
  job: Job;
  /** The place on a page that will show the outcome. */
  slot?: string;
  /** The most tokens that the model accepts in a request. */
  inputTokens?: number;
  /** The longest silence that is waited out. */
  patienceSeconds: number;
  signal: AbortSignal;
  onWriting: (writing: Writing) => void;
}

/** Sends a job, and any further one that its reply leads to. */
export async function converse(
  call: Call,
  model: Model,
  conversation: Conversation,
): Promise<Outcome> {
  const step = await exchange(call, model, conversation);
  return step.kind === 'further' ? converse(call, model, { ...conversation, job: step.job }) : step;
}

/** Asks, and if the reply cannot be used, asks once more with the fault named. */
async function exchange(
  call: Call,
  model: Model,
  conversation: Conversation,
): Promise<Outcome | Further> {
  const { job, slot, signal } = conversation;
  const accept = (reply: string, more?: { isRetry: true }) =>
    call('tutor.accept', { job, slot, reply, ...more }, { signal });
  const faultOf = (error: unknown) => {
    if (codeOf(error) !== 'garbled') throw error;
    return messageOf(error);
  };
  const first = await listen(model, messagesOf(job), conversation);
  let messages: Message[];
  try {
    return await accept(first);
  } catch (error) {
    messages = secondTry(conversation, first, faultOf(error));
  }
  const second = await listen(model, messages, { ...conversation, isRetry: true });
  try {
    return await accept(second, { isRetry: true });
  } catch (error) {
    const message = `The tutor's reply could not be used, even on a second try. ${faultOf(error)}`;
    // The first may have had only a false claim, and so be usable without that question.
    return accept(first, { isRetry: true }).catch((earlier: unknown) => {
      throw codeOf(earlier) === 'garbled' ? new UserError(message, 'garbled') : earlier;
    });
  }
}

function messagesOf({ instructions, material }: Pick<Job, 'instructions' | 'material'>): Message[] {
  return [
    { role: 'system', content: instructions },
    { role: 'user', content: material },
  ];
}

/** The messages that ask again. They leave the first reply out if the context is too short for it. */
function secondTry({ job, inputTokens }: Conversation, reply: string, fault: string): Message[] {
  const { instructions, material } = job;
  if (inputTokens !== undefined && tokensIn(instructions + material + reply) > inputTokens) {
    const warning = `An earlier reply to this could not be used. Avoid its fault. ${fault}`;
    return messagesOf({ instructions, material: `${material}\n\n${warning}` });
  }
  const advice = 'Send the whole JSON object again, corrected, and nothing else.';
  return [
    ...messagesOf(job),
    { role: 'assistant', content: reply || '(nothing)' },
    { role: 'user', content: `That reply cannot be used. ${fault} ${advice}` },
  ];
}

function listen(
  model: Model,
  messages: Message[],
  conversation: Conversation & { isRetry?: boolean },
): Promise<string> {
  const { job, signal, patienceSeconds, onWriting, isRetry = false } = conversation;
  const isChecking = job.target.kind === 'second';
  const controller = new AbortController();
  let reply = '';
  let silence: NodeJS.Timeout | undefined;
  let nextReport: NodeJS.Timeout | undefined;
  const report = () => {
    nextReport = undefined;
    onWriting({ isRetry, isChecking, characters: reply.length, lines: readableLines(reply) });
  };

  // This settles by itself, because the editor may not pass a cancellation on to its model.
  return new Promise<string>((resolve, reject) => {
    const cancel = () => reject(new UserError('Cancelled.', 'cancelled'));
    const giveUp = () =>
      reject(new UserError(`The tutor sent nothing for ${patienceSeconds} seconds.`, 'timed-out'));
    function onPiece(piece: string): void {
      if (controller.signal.aborted) return;
      reply += piece;
      silence?.refresh();
      nextReport ??= setTimeout(report, REPORT_INTERVAL);
      if (reply.length > LONGEST_REPLY) reject(new UserError("The tutor's reply would not end."));
    }
    if (signal.aborted) return cancel();
    signal.addEventListener('abort', cancel, { signal: controller.signal });
    silence = setTimeout(giveUp, patienceSeconds * 1000);
    report();
    const control = { target: job.target, signal: controller.signal, onPiece };
    model(messages, control).then(() => resolve(reply), reject);
  }).finally(() => {
    clearTimeout(silence);
    clearTimeout(nextReport);
    controller.abort();
  });
}

/** The texts of an unfinished reply that can be shown without giving an answer away. */
function readableLines(partialJson: string): string[] {
  const fields = partialJson.matchAll(
    /"(?:title|prompt|hint|reason|answer|remark)"\s*:\s*"((?:[^"\\]|\\.)*)/g,
  );
  return [...fields].map(([, text = '']) =>
    text
      .replace(/\\(u\w{0,4}|.)/g, (_all, escaped: string) => unescaped(escaped))
      .replace(/```[^]*/, '')
      .trim(),
  );
}

function unescaped(escaped: string): string {
  if (escaped.length === 5) return String.fromCharCode(parseInt(escaped.slice(1), 16));
  return /^[a-z]/.test(escaped) ? ' ' : escaped;
}
