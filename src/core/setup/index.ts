import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { addGroup, type Knowledge } from '../../formats/learner/knowledge';
import { dropHypotheses } from '../coach/calibration';
import { ensureNotebook } from '../coach/notebook';
import type { Context } from '../context';
import { nothing, optionalLine } from '../inputs';
import { studyAnswered } from '../study/records';
import { topicId } from '../topics';
import { knowledgeOf, patchKnowledge, saveTopic } from '../topics/knowledge';
import { command, query } from '../use-case';
import { knownTopics } from './catalog';
import { inSight } from './fit';
import { addSuggestions, suggestLessons } from './suggestions';

const STEP_KEY = 'setup.step';
const stepSchema = z.enum(['way', 'topics', 'groups']);
export type Step = z.infer<typeof stepSchema>;

const topic = z.object({
  id: topicId,
  confidence: z.number().int().min(0).max(10).optional(),
  group: optionalLine.nullish().transform((name) => (name === '' ? null : name)),
});

const confirmedMap = z.object({
  topics: z.array(topic).max(2000).default([]),
  groups: z.array(optionalLine).max(200).default([]),
});

export const useCases = {
  checklist: query(nothing, () =>
    knownTopics.map(({ id, label, group }) => ({ id, label, group })),
  ),

  /** The id that a typed name would get. */
  topicId: query(z.object({ name: topicId }), (_context, { name }) => name),

  /** For the walkthrough's first step. */
  hasStudied: query(nothing, ({ lines }) => lines.eventMonths(studyAnswered.type).length > 0),

  unfinished: query(nothing, unfinishedStep),

  /** Notes the step that is open. Null dismisses it. */
  reach: command(z.object({ step: stepSchema.nullable() }), (context, { step }) =>
    context.state.set(STEP_KEY, step ?? undefined),
  ),

  /** Topics that are not named stay, and so does a confidence or group that is left out. */
  finish: command(confirmedMap, finishMap),

  suggestLessons: query(inSight, (context, { stack }) => suggestLessons(context, stack)),

  addSuggestions: command(z.object({ tracks: z.array(z.string()) }), addSuggestions),
};

/** Only a set-up begun here is unfinished, so someone who brings a learning folder is asked nothing. */
function unfinishedStep(context: Context): Step | null {
  const step = context.state.get<Step>(STEP_KEY) ?? null;
  return step === 'way' && knowledgeOf(context).topics.length > 0 ? null : step;
}

function finishMap(context: Context, { topics, groups }: z.infer<typeof confirmedMap>): Knowledge {
  for (const name of groups) patchKnowledge(context, (text) => addGroup(text, name));
  for (const topic of topics) saveTopic(context, { ...topic, reason: 'setup' });
  const map = knowledgeOf(context);
  if (map.topics.length === 0) throw new UserError('Choose at least one topic.');
  ensureNotebook(context);
  dropHypotheses(context);
  context.state.set(STEP_KEY, undefined);
  return map;
}
