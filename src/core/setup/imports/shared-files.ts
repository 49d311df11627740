import { readBacklog } from '../../../formats/backlog/backlog';
import { backlogEntries } from '../../../formats/backlog/entries';
import { addGroup, readKnowledge, type Knowledge } from '../../../formats/learner/knowledge';
import { NOTEBOOK_SECTIONS } from '../../../formats/learner/notebook';
import {
  appendBlock,
  appendToSection,
  indentLike,
  linesOf,
  scanLines,
} from '../../../formats/markdown';
import { mergeSections } from '../../../formats/merge/sections';
import { isSameTitle } from '../../backlog';
import { NOTEBOOK, notebookText, patchNotebook } from '../../coach/notebook';
import type { Context } from '../../context';
import { patchDocument } from '../../lessons/records';
import { findTopic, KNOWLEDGE, patchKnowledge, saveTopic } from '../../topics/knowledge';

const TEXT_MERGES = new Map<string, (ours: string, theirs: string) => string>([
  ['profile.md', (ours, theirs) => mergeSections(ours, theirs, 'Notes')],
  ['insights.md', (ours, theirs) => mergeSections(ours, theirs, 'Incidental Notes')],
  ['backlog.md', mergeBacklog],
]);

/**
 * Adds their entries to a file of which a folder has just one, and changes none of ours. Returns
 * false for any other file.
 */
export function mergeEntries(context: Context, path: string, theirs: string): boolean {
  const merge = TEXT_MERGES.get(path);
  if (merge) patchDocument(context, path, (ours) => merge(ours, theirs));
  else if (path === KNOWLEDGE) mergeKnowledge(context, readKnowledge(theirs).value);
  else if (path === NOTEBOOK) mergeNotebook(context, theirs);
  else return false;
  return true;
}

/** For each of their topics, whether it was added. */
export function mergeKnowledge(context: Context, { groups, topics }: Knowledge): boolean[] {
  for (const name of groups) patchKnowledge(context, (text) => addGroup(text, name));
  return topics.map((topic) => {
    if (findTopic(context, topic.id)) return false;
    saveTopic(context, { ...topic, reason: 'import' });
    return true;
  });
}

/** Returns whether the notebook gained anything. Without one, theirs is taken as it is. */
export function mergeNotebook(context: Context, theirs: string): boolean {
  const before = notebookText(context);
  if (before.trim() === '') context.documents.write(NOTEBOOK, theirs);
  else
    patchNotebook(context, (text) => mergeSections(text, theirs, NOTEBOOK_SECTIONS.observations));
  return notebookText(context) !== before;
}

function mergeBacklog(ours: string, theirs: string): string {
  const titles = readBacklog(ours).value.map(({ title }) => title);
  return backlogEntries(scanLines(theirs))
    .filter(({ item }) => !titles.some((title) => isSameTitle(title, item.title)))
    .reduce((text, entry) => {
      const lines = linesOf(theirs.split('\n'), entry);
      if (!entry.bullet) return appendBlock(text, lines);
      return appendToSection(text, 'Backlog', indentLike(undefined, lines, entry.bullet));
    }, ours);
}
