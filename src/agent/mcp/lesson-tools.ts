import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { activityKinds } from '../../formats/sessions/activity-kinds';
import { LESSON_STYLES } from '../../formats/lessons/styles';
import { slugOf } from '../../formats/words/slug';
import type { Call } from '../../service/api';
import { line, lines, name, topic } from './fields';
import { grouped, operation, tool, type Tool } from './tool';
import { lessonView, sessionView } from './views';

const by = 'agent';
const milestone = z.int().min(1).optional().describe('Its number. Default: the first open one');
const sessionTopic = name.describe("A session's topic, as read lists it");
const results = {
  outputs: lines.optional().describe("Files made, relative to the topic's folder"),
  note: line.optional(),
};

const lessonTool = grouped({
  title: 'Plan, advance or close a lesson',
  effect: 'edits',
  description: 'Plans, advances and closes a lesson. One is active at a time.',
  actions: {
    plan: operation(
      'starts a lesson, with your milestones, a track, or else the cards that match the title',
      {
        title: line,
        topic: topic.optional(),
        milestones: lines.optional(),
        track: name.optional(),
        style: z.enum(LESSON_STYLES).optional(),
        projectPath: name.optional(),
      },
      async ({ topic, ...given }, { call }) => {
        const plan = { ...given, topicId: topic };
        const { milestones } = plan.milestones?.length ? plan : await call('lessons.plan', plan);
        if (!milestones?.length) {
          throw new UserError(`Etude has nothing on "${plan.title}". Give milestones of your own.`);
        }
        await call('lessons.start', plan);
      },
    ),
    replan: operation(
      'replaces the milestones; one with an unchanged title keeps its tick and notes',
      { milestones: lines },
      async ({ milestones }, { call }) => {
        const old = await milestonesOf(call);
        const named = (title: string) => old.find((each) => each.title === title);
        const plan = milestones.map((title) => ({ title, from: named(title) }));
        await call('lessons.replan', { plan });
      },
    ),
    advance: operation(
      'ticks a milestone, or with done: false clears it',
      { milestone, done: z.boolean().optional() },
      async ({ milestone, done = true }, { call }) =>
        call('lessons.tick', { ...(await findMilestone(call, milestone)), done }),
    ),
    struggle: operation('notes that the user struggled', { milestone }, async (input, { call }) => {
      const found = await findMilestone(call, input.milestone);
      return call('lessons.struggle', { ...found, struggled: true });
    }),
    resume: operation(
      'takes up a postponed lesson',
      { title: line },
      async ({ title }, { call }) => {
        const { postponed } = await call('lessons.choices');
        const lesson = postponed.find((each) => each.title === title);
        const titles = JSON.stringify(postponed.map((each) => each.title));
        if (!lesson)
          throw new UserError(`"${title}" is not among the postponed lessons: ${titles}.`);
        await call('lessons.resume', { path: lesson.path });
      },
    ),
    close: operation(
      'archives it; abandoning needs a reason',
      {
        status: z.enum(['completed', 'postponed', 'abandoned']),
        reason: line.optional(),
        keyLearnings: lines.optional(),
        stillFuzzy: lines.optional(),
      },
      async (closing, { call }) => ({ archive: await call('lessons.close', closing) }),
    ),
  },
});

export const lessonTools: Record<string, Tool> = {
  // An action with no result of its own gives the lesson as it now is.
  lesson: {
    ...lessonTool,
    run: async (input, request) =>
      (await lessonTool.run(input, request)) ?? lessonView(request.call),
  },
  add_to_backlog: tool({
    title: 'Add to the backlog',
    effect: 'adds',
    description: 'Keeps a lesson for later.',
    input: {
      title: line,
      gap: line.optional().describe('The gap that it addresses'),
      effort: line.optional().describe('Such as "2 sessions"'),
      style: z.enum(['hands-on', 'reading']).optional(),
      repo: line.optional(),
    },
    run: (item, { call }) => call('backlog.add', item),
  }),
  session: grouped({
    title: 'Log, end or correct a session',
    effect: 'edits',
    description: 'Records study time. Ordinary work is not study.',
    actions: {
      log_activity: operation(
        "opens a session if none is open; the topic is the active lesson's unless given",
        { kind: z.enum(activityKinds), detail: line, topic: sessionTopic.optional() },
        async ({ topic, ...activity }, { call }) => {
          const folder = topic ? slugOf(topic) : (await call('lessons.view'))?.folder;
          return call('sessions.activity', { ...activity, topic: folder ?? 'general', by });
        },
      ),
      end: operation(
        "ends the open sessions, or one topic's; a debrief also writes the day's log",
        {
          topic: sessionTopic.optional(),
          ...results,
          debrief: z
            .strictObject({
              workedOn: lines,
              keyLearnings: lines,
              struggledWith: lines,
              stillFuzzy: lines,
              nextSteps: lines,
            })
            .partial()
            .optional(),
        },
        async (ending, { call }) => {
          const ended = await call('agents.endSession', ending);
          return { ...ended, sessions: ended.sessions.map(sessionView) };
        },
      ),
      correct: operation(
        'confirms a session, trims or extends it to endAt, discards it, or restores it',
        {
          topic: sessionTopic,
          id: name,
          correction: z.enum(['confirm', 'trim', 'extend', 'discard', 'restore']),
          endAt: name.optional().describe('The real end in local time, HH:MM or YYYY-MM-DDTHH:MM'),
          ...results,
        },
        async ({ correction, ...session }, { call }) =>
          sessionView(await call('sessions.correct', { ...session, action: correction, by })),
      ),
    },
  }),
};

async function milestonesOf(call: Call) {
  const lesson = await call('lessons.view');
  if (!lesson) throw new UserError('No lesson is active. Start one with the action "plan".');
  return lesson.milestones;
}

export async function findMilestone(call: Call, number: number | undefined) {
  const milestones = await milestonesOf(call);
  const found = number ? milestones[number - 1] : milestones.find(({ done }) => !done);
  if (found) return { index: found.index, title: found.title };
  if (number) throw new UserError(`The lesson has ${milestones.length} milestones.`);
  throw new UserError('Every milestone is done. Close the lesson.');
}
