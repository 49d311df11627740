import * as z from 'zod';
import { ruleOf } from '../../formats/terminal/diagnostics';
import { UserError } from '../../calls/errors';
import { topicIdOf } from '../../formats/words/slug';
import { allCards, findItem, requireItem } from '../cards/library';
import { undoEvent } from '../events';
import { nothing, requiredLine } from '../inputs';
import { command, query } from '../use-case';
import { ensureTaught, giveFeedback } from './feedback';
import { flushCounts } from './history';
import { dropImportedLimit } from './limit';
import { ALL_TOPICS, listMutes, muteTopic } from './mutes';
import { ensureNotebook, NOTEBOOK } from './notebook';
import { markNotRelevant, openOffers, takeOffer } from './offers';
import { listTaught, setStarred } from './taught';
import { declineTracking, familiarity, topicsToTrack, trackTopic } from './tracking';

const card = z.string().max(200);
const topic = requiredLine('The topic').transform(topicIdOf);

export const useCases = {
  taught: query(z.object({ topic: topic.optional(), starred: z.boolean().optional() }), listTaught),
  offers: query(nothing, openOffers),
  topicsToTrack: query(nothing, topicsToTrack),

  /** The diagnostics that have a card, each as `ruleOf` names it. */
  diagnostics: query(nothing, (context) =>
    allCards(context)
      .flatMap(({ triggers }) => triggers)
      .filter((trigger) => trigger.kind === 'diagnostic')
      .flatMap(({ source, codes }) => codes.map((code) => ruleOf({ source, code }))),
  ),

  open: command(z.object({ card }), (context, input) =>
    takeOffer(context, requireItem(context, 'card', input.card).id),
  ),

  feedback: command(
    z.object({ card, feedback: z.enum(['know', 'dont_know', 'skip']) }),
    (context, input) => giveFeedback(context, input.card, input.feedback),
  ),

  star: command(z.object({ card, starred: z.boolean() }), (context, { card, starred }) => {
    if (starred) ensureTaught(context, card);
    setStarred(context, card, { starred });
  }),

  notRelevant: command(z.object({ card }), (context, input) =>
    markNotRelevant(context, requireItem(context, 'card', input.card).id),
  ),

  /** With no topic it mutes all of them, and with `hours` it is a snooze. */
  mute: command(
    z.object({ topic: topic.optional(), hours: z.number().positive().max(9000).optional() }),
    (context, { topic = ALL_TOPICS, hours }) => muteTopic(context, topic, hours),
  ),

  mutes: query(nothing, (context) => {
    const { topics, triggers } = listMutes(context);
    return {
      topics: topics.map(({ id, subject, until }) => ({
        id,
        topic: subject === ALL_TOPICS ? null : subject,
        until,
      })),
      triggers: triggers.map(({ id, subject, folder }) => ({
        id,
        title: findItem(context, subject)?.item.title ?? subject,
        folder,
      })),
    };
  }),

  unmute: command(z.object({ id: z.string() }), (context, { id }) => {
    const { topics, triggers } = listMutes(context);
    const exists = [...topics, ...triggers].some((mute) => mute.id === id);
    if (!exists) throw new UserError('That is no longer muted.');
    undoEvent(context, id);
  }),

  track: command(z.object({ topic, familiarity }), (context, input) =>
    trackTopic(context, input.topic, input.familiarity),
  ),

  declineTracking: command(z.object({ topic }), (context, input) =>
    declineTracking(context, input.topic),
  ),

  /** Makes the notebook if it is missing, and gives its path. */
  notebook: command(nothing, (context) => {
    ensureNotebook(context);
    return NOTEBOOK;
  }),

  limitChanged: command(
    z.object({ name: z.enum(['maxPerDay', 'minGapMinutes']) }),
    (context, { name }) => dropImportedLimit(context, name),
  ),

  flushCounts: command(nothing, flushCounts),
};
