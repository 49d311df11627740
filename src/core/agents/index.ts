import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { addNotebookEntries, removeNotebookEntries } from '../../formats/learner/notebook';
import { requireCapture, textAt } from '../captures/records';
import { requireItem } from '../cards/library';
import { notebookOf, patchNotebook } from '../coach/notebook';
import { findTaught } from '../coach/records';
import type { Context } from '../context';
import { entries, nothing } from '../inputs';
import { useCases as insights } from '../insights';
import { findProfile, useCases as profile } from '../profile';
import { useCases as setup } from '../setup';
import { knowledgeOf } from '../topics/knowledge';
import { command, query } from '../use-case';
import { claimPage, claimSchema, takePage, waitingPages } from './pages';
import { endByAgent, endingSchema } from './sessions';

const setUpSchema = setup.finish.input.extend({
  /** Fields that are left out stay as they are. */
  profile: z.record(z.string(), z.unknown()).optional(),
});

const named = z.object({ id: z.string() });

const notebookChange = z.object({
  section: z.enum(['observations', 'patterns', 'focus', 'hypotheses']),
  add: entries,
  remove: entries,
});

export const useCases = {
  setUp: command(setUpSchema, completeSetUp),
  card: query(named, (context, { id }) => ({
    card: requireItem(context, 'card', id),
    taught: findTaught(context, id) ?? null,
  })),
  capture: query(named, (context, { id }) => {
    const { path } = requireCapture(context, id);
    return { path, text: textAt(context, path) };
  }),
  notebook: query(nothing, notebookOf),
  updateNotebook: command(notebookChange, updateNotebook),
  report: command(insights.report.input, (context, input) => {
    const report = insights.report.run(context, input);
    return { ...report, text: report.file && context.documents.read(report.file) };
  }),
  endSession: command(endingSchema, endByAgent),
  waitingPages: query(nothing, (context) => waitingPages(context).map(({ id }) => id)),
  claimPage: command(claimSchema, claimPage),
  takePage: command(claimSchema, takePage),
};

function completeSetUp(context: Context, given: z.infer<typeof setUpSchema>) {
  if (given.profile) {
    const merged = { ...findProfile(context), ...given.profile };
    profile.save.run(context, profile.save.input.parse(merged));
  }
  if (given.topics.length > 0) setup.finish.run(context, given);
  const { topics } = knowledgeOf(context);
  return { hasProfile: findProfile(context) !== undefined, topics: topics.length };
}

function updateNotebook(context: Context, change: z.infer<typeof notebookChange>) {
  const { section, add, remove } = change;
  const missing = remove.find((entry) => !notebookOf(context)[section].includes(entry));
  if (missing) throw new UserError(`"${missing}" is not in ${section}.`, 'no-entry');
  patchNotebook(context, (text) => {
    const isRemoved = (entry: string) => remove.includes(entry);
    const kept = remove.length > 0 ? removeNotebookEntries(text, section, isRemoved) : text;
    return addNotebookEntries(kept, section, add);
  });
  return { section, entries: notebookOf(context)[section].length };
}
