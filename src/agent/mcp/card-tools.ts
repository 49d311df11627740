import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { CATEGORIES, LEVELS } from '../../formats/library/types';
import { days, folder, line, name, paging, prose, topic, windowOf, withNextOffset } from './fields';
import { findMilestone } from './lesson-tools';
import { projectFolder } from './project-folder';
import { tool, type Server } from './tool';

const ANSWER_TIME = 5 * 60_000;
const text = z.string();
const level = z.enum(LEVELS);
const category = z.enum(CATEGORIES);
const feedback = z.enum(['know', 'dont_know', 'skip']);

const asked = z.strictObject({
  prompt: text.describe('Markdown'),
  explanation: text,
  hints: z.array(text).max(3).optional(),
});
const goal = text.optional().describe('What the code prints once it is right');
const question = z.discriminatedUnion('kind', [
  asked.extend({
    kind: z.literal('choice'),
    options: z
      .array(z.strictObject({ text, correct: z.boolean(), explanation: text }))
      .min(2)
      .max(5)
      .describe('Exactly one is correct'),
    output: goal.describe('If the options fill a ____ in the code: what the right one prints'),
  }),
  asked.extend({
    kind: z.literal('predict'),
    output: text.describe('What the code in the prompt prints'),
  }),
  asked.extend({
    kind: z.literal('line'),
    language: text,
    code: text,
    line: z.int().min(1).describe('The line with the bug'),
    fix: text,
    output: goal,
  }),
  asked.extend({
    kind: z.literal('blank'),
    answers: z.array(text).min(1).describe('What may fill the ____ in the prompt'),
    output: goal,
  }),
  asked.extend({ kind: z.literal('explain'), rubric: z.array(text).min(2).max(4) }),
]);

const card = z.strictObject({
  title: text.max(160),
  topic,
  level,
  category,
  summary: text.max(400).describe('One sentence'),
  why: text.describe('Markdown: a few short paragraphs, with the wrong and the right code'),
  tip: text.max(600).describe('One sentence that a senior colleague would add'),
  docs: text.optional().describe('An https link to the official documentation'),
  questions: z.array(question).min(1).max(5).describe('They apply the idea to new code'),
});

export const cardTools = {
  log_card: tool({
    title: 'Log a card',
    effect: 'adds',
    description:
      'Saves a card of one idea, and puts its questions under spaced review. Repository, branch and commit are detected. Call it before you show the card: if it answers logged: false, show nothing and say nothing of it. The JavaScript, TypeScript and SQL of its questions is run, and a wrong answer is sent back once. Then questions says of each: run, not run or dropped. Tell the user which, and do not ask a dropped one.',
    input: {
      card,
      asked: z
        .boolean()
        .optional()
        .describe('True only if the user asked to be taught. It passes the rate limit'),
      prompt: line.optional().describe('What in the work prompted the card'),
      file: name.optional(),
      line: z.int().min(1).optional().describe('The first line of the snippet'),
      snippet: prose.optional().describe("The user's own code that the card is about"),
      milestone: z
        .int()
        .min(1)
        .optional()
        .describe("The number of the active lesson's milestone that the card teaches"),
      folder,
    },
    run: async (input, { call, server, signal }) => {
      const folder = await projectFolder(server, input.folder);
      const milestone = input.milestone ? await findMilestone(call, input.milestone) : undefined;
      return call('agents.logCard', { ...input, folder, milestone }, { signal });
    },
  }),
  card_feedback: tool({
    title: 'Record feedback or a star',
    effect: 'adds',
    description:
      "Records whether the user knew a card, which moves the topic's confidence, or stars it. Pass only what the user said. With neither, Etude asks the user itself where the client can.",
    input: { card: name, feedback: feedback.optional(), starred: z.boolean().optional() },
    run: async ({ card, starred, ...given }, { call, server, signal }) => {
      const { title } = (await call('agents.card', { id: card })).card;
      const answer =
        given.feedback ?? (starred === undefined ? await elicit(server, title, signal) : undefined);
      if (answer) await call('coach.feedback', { card, feedback: answer });
      if (starred !== undefined) await call('coach.star', { card, starred });
      const { taught, confidence, offersStar } = await call('coach.card', { card });
      const recorded = answer !== undefined || starred !== undefined;
      return {
        recorded,
        feedback: taught?.feedback,
        starred: taught?.starred,
        confidence,
        offersStar,
      };
    },
  }),
  find_cards: tool({
    title: 'Find cards',
    effect: 'reads',
    description: 'Finds the cards that the user was taught, with the filters of the History page.',
    input: {
      kind: z.enum(['card', 'lesson']).optional().describe('Default card'),
      period: z.enum(['today', 'week', 'month', 'year', 'all']).optional(),
      ...days,
      topic: topic.optional(),
      category: category.optional(),
      level: level.optional(),
      project: name.optional(),
      repository: name.optional(),
      branch: name.optional(),
      starred: z.boolean().optional(),
      toRevisit: z.boolean().optional().describe('Those that the user did not know'),
      sort: z.enum(['day', 'title', 'topic', 'level', 'project']).optional(),
      order: z.enum(['ascending', 'descending']).optional(),
      ...paging,
    },
    run: async (filter, { call }) => {
      const window = windowOf(filter);
      const page = await call('history.entries', { kind: 'card', ...filter, ...window });
      return withNextOffset(page, window.offset);
    },
  }),
};

/** Nothing when the user declines. */
async function elicit(server: Server, title: string, signal: AbortSignal) {
  if (!server.getClientCapabilities()?.elicitation?.form) {
    throw new UserError('This client cannot ask. Ask the user if they knew it, and pass feedback.');
  }
  const choice = {
    type: 'string' as const,
    title: 'Your answer',
    enum: feedback.options,
    enumNames: ['I knew it', 'New to me', 'Skip'],
  };
  const { action, content } = await server.elicitInput(
    {
      message: `Did you know this already? ${title}`,
      requestedSchema: { type: 'object', properties: { feedback: choice }, required: ['feedback'] },
    },
    { signal, timeout: ANSWER_TIME },
  );
  return action === 'accept' ? feedback.parse(content?.feedback) : undefined;
}
