import * as z from 'zod';
import { wantedPage } from '../../core/agents/pages';
import { DEFAULT_PERIOD } from '../../formats/reports/period';
import { captureKind, folder, line, lines, name } from './fields';
import { projectFolder } from './project-folder';
import { grouped, operation, tool } from './tool';
import { captureView } from './views';

/** The service cleans a capture's fields together, so it must get them as they were written. */
const written = z.string().max(20_000);
const fix = written.optional().describe('What was learned, the fix, or how to build the feature');

export const workTools = {
  capture: grouped({
    title: 'Log or resolve a capture',
    effect: 'adds',
    description:
      'Records an error, a learning or a feature request from real work; read lists them. When one is promotable or a skillCandidate, tell the user, who decides in the editor.',
    actions: {
      log: operation(
        'adds one, or counts a repeat',
        {
          kind: captureKind,
          title: written.trim().min(1).max(2000),
          details: written.optional().describe("What happened, or the error's output"),
          fix,
          why: written.optional().describe('Why it matters, or the root cause'),
          command: written.optional(),
          category: line.optional().describe('Such as correction, knowledge_gap, best_practice'),
          priority: z.enum(['low', 'medium', 'high', 'critical']).optional(),
          complexity: z.enum(['simple', 'medium', 'complex']).optional(),
          area: line.optional(),
          patternKey: line.optional().describe('A few words that are the same whenever it recurs'),
          tags: lines.optional(),
          folder,
        },
        async (note, { call, server }) => {
          const folder = await projectFolder(server, note.folder);
          const place = await call('captures.place', { folder });
          const logged = await call('captures.log', { ...note, ...place, by: 'agent' });
          return { ...captureView(logged.capture), isRepeat: logged.isRepeat };
        },
      ),
      resolve: operation('marks it as fixed or built', { id: name, fix }, async (input, { call }) =>
        captureView(await call('captures.resolve', input)),
      ),
    },
  }),
  report: tool({
    title: 'Write a report',
    effect: 'adds',
    description: 'Writes a learning report to the learning folder, and gives its text.',
    input: { period: name.optional().describe(`Such as 7d, 2w or 3m. Default ${DEFAULT_PERIOD}`) },
    run: ({ period = DEFAULT_PERIOD }, { call }) => call('agents.report', { period }),
  }),
  open_page: tool({
    title: 'Open a page in the editor',
    effect: 'adds',
    description:
      'Opens a page in the editor window that the user had in front last. Use it only when they ask.',
    input: {
      page: wantedPage.shape.page,
      card: name.optional().describe('The id, for the page "card"'),
    },
    run: (wanted, { call }) => call('agents.openPage', wanted),
  }),
};
