import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import type { Call } from '../../service/api';
import type { Connect } from './connection';
import { captureKind, days, folder, name, pageOf, paging, type Paging } from './fields';
import { projectFolder } from './project-folder';
import { grouped, operation, tool, type Server } from './tool';
import { captureView, lessonView, sessionView } from './views';

type Read = (call: Call, server: Server) => Promise<unknown>;

const resources: Record<string, [string, Read]> = {
  briefing: ['All that is needed before teaching', readBriefing],
  status: ['Where the user stands, and what to do next', readStatus],
  profile: ['Role, strengths, gaps and goals', (call) => call('profile.get')],
  topics: ['The knowledge map', (call) => call('topics.list')],
  notebook: ['Notes that steer future coaching', (call) => call('agents.notebook')],
  lesson: ['The active lesson', lessonView],
  backlog: ['Lessons to take later', (call) => call('backlog.list')],
  digest: ["Today's new, recurring and simple captures", (call) => readDigest(call)],
};

export const readingTools = {
  briefing: tool({
    title: 'Briefing',
    effect: 'reads',
    description:
      'Call this before teaching. Gives set-up state, the stack of the project, profile, knowledge map, rate limit (shared by cards and offers of a quiz), taught topics, notebook, active lesson and due count. Long lists are cut, newest first: read gives them whole.',
    input: { folder },
    run: (input, { call, server }) => readBriefing(call, server, input.folder),
  }),
  read: grouped({
    title: 'Read',
    effect: 'reads',
    description: "Reads the user's learning state.",
    actions: {
      status: operation(
        'profile, streak, what to do next, unreadable files',
        {},
        (_input, { call }) => readStatus(call),
      ),
      topics: operation('the knowledge map with its groups', paging, async (input, { call }) => {
        const { groups, topics, estimated } = await call('topics.list');
        return { groups, ...pageOf([...topics, ...estimated], input) };
      }),
      notebook: operation('its entries', paging, async (input, { call }) => {
        const entries = Object.entries(await call('agents.notebook')).flatMap(([section, texts]) =>
          texts.map((text) => ({ section, text })),
        );
        return pageOf(entries, input);
      }),
      card: operation('one card in full, with its answers', { id: name }, ({ id }, { call }) =>
        call('agents.card', { id }),
      ),
      lesson: operation('the active lesson', {}, (_input, { call }) => lessonView(call)),
      tracks: operation(
        'ready-made lessons, best fit first',
        paging,
        async (input, { call, server }) => {
          const stack = await call('setup.stack', { folders: [await projectFolder(server)] });
          return pageOf((await call('lessons.choices', { stack })).tracks, input);
        },
      ),
      backlog: operation('lessons to take later', paging, async (input, { call }) =>
        pageOf(await call('backlog.list'), input),
      ),
      sessions: operation('newest first', { ...days, ...paging }, async (input, { call }) => {
        const { fromDay, toDay } = input;
        const sessions = await call('sessions.list', { fromDay, toDay });
        return pageOf(sessions.toReversed().map(sessionView), input);
      }),
      captures: operation(
        'last seen first',
        {
          kind: captureKind.optional(),
          status: z.string().optional(),
          project: name.optional(),
          ...paging,
        },
        async (input, { call }) =>
          pageOf((await call('captures.list', input)).map(captureView), input),
      ),
      capture: operation('one capture in full', { id: name }, ({ id }, { call }) =>
        call('agents.capture', { id }),
      ),
      digest: operation(
        "today's new captures, recurring ones and simple wishes",
        paging,
        (input, { call }) => readDigest(call, input),
      ),
    },
  }),
};

export function registerResources(server: McpServer, connect: Connect): void {
  const mimeType = 'application/json';
  for (const [id, [description, read]] of Object.entries(resources)) {
    server.registerResource(id, `etude://${id}`, { description, mimeType }, async ({ href }) => {
      const text = JSON.stringify(await read(await connect(), server.server));
      return { contents: [{ uri: href, mimeType, text }] };
    });
  }
}

async function readBriefing(call: Call, server: Server, given?: string) {
  return call('agents.briefing', { folder: await projectFolder(server, given) });
}

async function readStatus(call: Call) {
  const { problems } = await call('mirror.health');
  return { ...(await call('status.get')), problems: pageOf(problems, {}) };
}

async function readDigest(call: Call, wanted: Paging = {}) {
  const { day, ...sections } = await call('captures.digest');
  const pages = Object.entries(sections).map(
    ([section, captures]) => [section, pageOf(captures.map(captureView), wanted)] as const,
  );
  return { day, ...Object.fromEntries(pages) };
}
