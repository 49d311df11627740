import * as z from 'zod';
import { answerText } from '../../formats/questions/kind';
import { nothing } from '../inputs';
import { command, query } from '../use-case';
import { answerSchema, tryAnswer } from './answers';
import { allItems, ownItemKind, requireItem, requireQuestion } from './library';
import { overruleAnswer } from './overruling';
import { answerQuestion } from './studying';

const named = z.object({ card: z.string(), question: z.string() });
const scoped = named.extend({ scope: z.string().max(200) });

export const kinds = [ownItemKind];

export const useCases = {
  library: query(nothing, (context) =>
    allItems(context).map(({ item, source, file }) => {
      const { id, kind, title, topic, level, summary } = item;
      const questions = item.kind === 'card' ? item.questions.length : 0;
      const triggers = item.kind === 'card' ? item.triggers.length : 0;
      return { id, kind, title, topic, level, summary, questions, triggers, source, file };
    }),
  ),

  answer: command(
    scoped.extend({ answer: answerSchema.optional(), hints: z.number().int().min(0).default(0) }),
    (context, input) => {
      const found = requireItem(context, 'card', input.card);
      return answerQuestion(context, found, requireQuestion(found, input.question), input);
    },
  ),

  /** "I Was Right", for the last typed answer in this scope. */
  overrule: command(scoped, (context, input) => {
    const found = requireItem(context, 'card', input.card);
    overruleAnswer(context, found, requireQuestion(found, input.question), input.scope);
  }),

  tryAnswer: query(named.extend({ text: answerText }), (context, { card, question, text }) =>
    tryAnswer(requireQuestion(requireItem(context, 'card', card), question), text),
  ),
};
