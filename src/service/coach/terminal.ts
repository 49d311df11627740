import * as z from 'zod';
import { requireItem } from '../../core/cards/library';
import { noticeWork } from '../../core/coach/noticing';
import { isDisabledAt } from '../../core/projects';
import { describeProject } from '../git';
import type { Host } from '../host';
import { withMatcher } from './matcher';

export const endedCommand = z.object({
  command: z.string(),
  exitCode: z.number().optional(),
  output: z.string(),
  folder: z.string(),
  isBusy: z.boolean().default(false),
});

/** Git warns of a detached HEAD or of line ends and still succeeds. Its other output quotes files. */
const WARNS_ON_SUCCESS = /^\s*git\s+(add|checkout|switch|commit|clone|pull|push|bisect)\b/;

export async function noticeCommand(host: Host, ended: z.infer<typeof endedCommand>) {
  const { command, exitCode, output, folder, isBusy } = ended;
  if (exitCode === undefined || (exitCode === 0 && !WARNS_ON_SUCCESS.test(command))) return;
  if (host.read((context) => isDisabledAt(context, folder))) return;
  await withMatcher(host, async (matcher) => {
    const found = matcher.matchTerminal(output);
    if (found.length === 0) return;
    const place = { ...(await describeProject(folder)), prompt: 'A command in your terminal' };
    const hits = found.map(({ card, trigger, text }) => ({
      card,
      place: { ...place, trigger, snippet: `$ ${command}\n${text.trim()}` },
    }));
    const work = { source: 'terminal' as const, hits, touches: [] };
    await host.write((context) => noticeWork(context, { work, changes: [], isBusy }));
  });
}

/** The cards on an error that a command printed. It records nothing. */
export function explainOutput(host: Host, { output }: { output: string }) {
  return withMatcher(host, (matcher) => {
    const hits = matcher.matchTerminal(output);
    const first = hits.filter(
      ({ card }, index) => hits.findIndex((hit) => hit.card === card) === index,
    );
    return first.map(({ card, text }) => {
      const { title, summary, why, docs } = host.read((context) =>
        requireItem(context, 'card', card),
      );
      return { card, title, summary, why, docs, line: text.trim() };
    });
  });
}
