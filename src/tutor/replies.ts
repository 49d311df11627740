import * as z from 'zod';
import { messageOf, UserError } from '../calls/errors';
import { parseJson } from '../formats/files/json';
import { CATEGORIES, LEVELS, type Card, type Question } from '../formats/library/types';
import { writeFence } from '../formats/markdown';
import { gap } from '../formats/questions/parts';
import { removeSecrets } from '../formats/secrets';
import { topicIdOf } from '../formats/words/slug';

const MOST_FAULTS = 5;
const OBJECT_START = /\{\s*"/;

export const prose = (most: number) => z.string().trim().min(1).max(most).transform(removeSecrets);
const line = (most: number) => prose(most).transform((text) => text.replace(/\s+/g, ' '));
/** Leading spaces are part of code and of what it prints. */
const exact = z
  .string()
  .max(4000)
  .regex(/\S/, 'It cannot be empty')
  .transform((text) => removeSecrets(text).replace(/\r\n?/g, '\n').trimEnd());

const asked = z.object({
  prompt: prose(4000),
  hints: z.array(prose(600)).max(3).default([]),
  explanation: prose(2000),
});

/** What the code prints once it is right, without which the answer cannot be run. */
const goal = z.union([exact, z.literal('')]).nullish();

const options = z
  .array(z.object({ text: line(400), correct: z.boolean(), explanation: prose(1000) }))
  .min(2)
  .max(5)
  .refine((all) => all.filter(({ correct }) => correct).length === 1, 'Exactly one must be correct')
  .refine((all) => new Set(all.map(({ text }) => text)).size === all.length, 'Two are the same');

const question = z.discriminatedUnion('kind', [
  asked.extend({ kind: z.literal('choice'), options, output: goal }),
  asked.extend({ kind: z.literal('predict'), output: exact }),
  asked
    .extend({
      kind: z.literal('line'),
      language: z.string().regex(/^[\w+#-]{0,30}$/, 'Give one word, such as "js"'),
      code: exact,
      line: z.number().int().min(1),
      fix: line(400),
      output: goal,
    })
    .refine((given) => given.line <= given.code.split('\n').length, {
      path: ['line'],
      message: 'The code has no such line',
    }),
  asked
    .extend({ kind: z.literal('blank'), answers: z.array(line(200)).min(1).max(10), output: goal })
    .refine(({ prompt }) => prompt.includes(gap), {
      path: ['prompt'],
      message: `It needs a ${gap} to fill`,
    }),
  asked.extend({ kind: z.literal('explain'), rubric: z.array(line(400)).min(2).max(4) }),
]);

/** Fields that are not asked for, such as triggers or an id, are dropped. */
export const cardReply = z
  .object({
    title: line(160),
    topic: line(80).transform(topicIdOf),
    level: z.enum(LEVELS),
    category: z.enum(CATEGORIES),
    summary: line(400),
    questions: z.array(question).min(1).max(5),
    why: prose(10_000),
    tip: line(600),
    // A card is still worth having without its link.
    docs: z
      .string()
      .regex(/^https:\/\/\S{1,300}$/)
      .optional()
      .catch(undefined),
  })
  .transform((given): Card => ({
    ...given,
    kind: 'card',
    id: '',
    tags: [],
    author: 'model',
    triggers: [],
    questions: given.questions.map((each, index) => questionOf(each, `q${index + 1}`)),
  }));

/** In the card format, what the code should print is an output fence in the prompt. */
function questionOf(given: z.output<typeof question>, id: string): Question {
  if (given.kind === 'predict' || given.kind === 'explain') return { ...given, id };
  const { output, ...rest } = given;
  // Without a gap, a choice's output is its answer.
  const hasGoal = output && (rest.kind !== 'choice' || rest.prompt.includes(gap));
  const prompt = hasGoal ? `${rest.prompt}\n\n${writeFence(output, 'output')}` : rest.prompt;
  if (rest.kind !== 'line') return { ...rest, id, prompt };
  const { language, code, ...others } = rest;
  return { ...others, id, prompt, code: { language, text: code } };
}

export const planReply = z.object({
  milestones: z
    .array(z.object({ title: line(200) }))
    .min(3)
    .max(50),
});

export const ideasReply = z.object({
  ideas: z
    .array(
      z.object({
        title: line(160),
        gap: line(120),
        sessions: z.number().int().min(1).max(10),
        style: z.enum(['hands-on', 'reading']),
        reason: line(400),
      }),
    )
    .min(3)
    .max(5),
});

export const hintReply = z.object({ hint: prose(1200) });

export const gradeReply = z.object({
  points: z.array(z.object({ made: z.boolean(), reason: line(600) })),
});

/** `reply` is a model's text, or the object itself from an agent. */
export function readReply<Value>(schema: z.ZodType<Value>, reply: unknown): Value {
  const parsed = schema.safeParse(typeof reply === 'string' ? jsonIn(reply) : reply);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(
    ({ path, message }) => `${z.core.toDotPath(path) || 'The reply'}: ${message}.`,
  );
  throw garbled(faults.slice(0, MOST_FAULTS).join(' '));
}

/** The message names the fault in words that a model can act on. */
export function garbled(fault: string): UserError {
  return new UserError(fault, 'garbled');
}

/** Models put a fence, a greeting or their reasoning around what they were asked for. */
function jsonIn(text: string): unknown {
  const said = withoutReasoning(text);
  const start = said.search(OBJECT_START);
  if (start < 0) throw garbled('The reply holds no JSON object.');
  try {
    return JSON.parse(said.slice(start, endOfObject(said, start)));
  } catch (error) {
    throw garbled(`The reply is not valid JSON: ${messageOf(error)}.`);
  }
}

/** Some chat templates put the opening tag in the prompt, so the reply has only the closing one. */
function withoutReasoning(text: string): string {
  const close = text.indexOf('</think>');
  if (/^\s*<think>/.test(text)) return close < 0 ? '' : text.slice(close);
  const start = text.search(OBJECT_START);
  if (start < 0 || close < start) return text;
  const end = endOfObject(text, start);
  const isInAnswer = close < end && !parseJson(text.slice(start, end)).fault;
  return isInAnswer ? text : text.slice(close);
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"?|[{}]/g)) {
    if (token === '{') depth++;
    if (token === '}' && --depth === 0) return start + index + 1;
  }
  return text.length;
}
