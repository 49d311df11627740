import * as z from 'zod';
import { LEARNING_STYLES } from '../../formats/learner/profile';
import { confidence, line, lines, name, topic } from './fields';
import { grouped, operation, tool } from './tool';

const group = line.describe('The name of a group. "Other" means none');

const profile = z
  .strictObject({
    name: line,
    role: line,
    strengths: lines,
    gaps: lines,
    goals: lines,
    learningStyle: z.enum(LEARNING_STYLES),
    sessionMinutes: z.int().min(1).max(1440),
  })
  .partial();

export const setUpTools = {
  complete_setup: tool({
    title: 'Complete set-up',
    effect: 'edits',
    description:
      'Saves the profile and the knowledge map, after the user has confirmed them. Both are optional: nothing waits for them. Topics and profile fields that you leave out stay as they are.',
    input: {
      profile: profile.optional(),
      topics: z
        .array(z.strictObject({ id: topic, confidence, group: group.optional() }))
        .max(500)
        .optional(),
    },
    run: (input, { call }) => call('agents.setUp', input),
  }),
  edit_topics: grouped({
    title: 'Edit topics and groups',
    effect: 'edits',
    description: 'Changes the knowledge map.',
    actions: {
      set: operation(
        'adds a topic, or changes its confidence or group',
        { topic, confidence: confidence.optional(), group: group.optional() },
        ({ topic, ...change }, { call }) =>
          call('topics.save', { id: topic, ...change, reason: 'agent' }),
      ),
      rename: operation('renames a topic', { topic, to: name }, ({ topic, to }, { call }) =>
        call('topics.rename', { id: topic, to }),
      ),
      remove: operation('stops tracking a topic', { topic }, async ({ topic }, { call }) => {
        await call('topics.remove', { id: topic });
      }),
      add_group: operation('adds an empty group', { group }, ({ group }, { call }) =>
        call('topics.addGroup', { name: group }),
      ),
      rename_group: operation('renames a group', { group, to: name }, ({ group, to }, { call }) =>
        call('topics.renameGroup', { name: group, to }),
      ),
      remove_group: operation('keeps its topics', { group }, async ({ group }, { call }) => {
        await call('topics.removeGroup', { name: group });
      }),
    },
  }),
  update_notebook: tool({
    title: 'Update the notebook',
    effect: 'edits',
    description:
      'Adds or removes notebook entries. Write only what changes future coaching: a pattern, a gap, a card absorbed, a next angle, a hypothesis. Never scores.',
    input: {
      section: z.enum(['observations', 'patterns', 'focus', 'hypotheses']),
      add: lines.optional(),
      remove: z.array(z.string()).max(100).optional().describe('The exact text of entries'),
    },
    run: (input, { call }) => call('agents.updateNotebook', input),
  }),
};
