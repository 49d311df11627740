import { relative, sep } from 'node:path';
import { counted } from '../formats/words/counted';
import { VERSION_NAMES } from '../formats/merge/version-names';
import type { Call, ResultOf } from '../service/api';
import { problemLine } from './output';

type Health = ResultOf<'mirror.health'>;

const MOST_PROBLEMS = 3;

/** The paths in the learning folder that each list comes from, and the folders above them. */
const SOURCES = {
  backlog: /^backlog\.md$/,
  topics: /^(knowledge\.md$|events\/)/,
  sessions: /^topics\/([^/]+\/(progress\/(sessions\.jsonl)?)?)?$/,
  library: /^cards\//,
  cards: /^(cards|events)\//,
  captures: /^vault\/($|learnings\/)/,
};
export type Sources = keyof typeof SOURCES;

/** What the user must hear even though the command worked. */
export async function warningsOf(call: Call, sources: Sources | undefined): Promise<string[]> {
  const health = await call('mirror.health');
  const { notices, problems, unwritten, isMissing, learningFolder } = health;
  const isSource = ({ path }: { path: string }) => sources && SOURCES[sources].test(path);
  const missing = `${learningFolder} is missing. Your data is safe in the store; "etude rewrite" writes the folder again.`;
  const told = new Set(unwritten.map(problemLine));
  const unread = problems
    .filter(({ file }) => isSource({ path: pathIn(learningFolder, file) }))
    .map(problemLine)
    .filter((line) => !told.has(line));
  const more = unread.length - MOST_PROBLEMS;
  return [
    ...notices,
    ...unwritten.map(({ file, message }) => `${file}: ${message}`),
    ...(isMissing ? [missing] : []),
    ...health.conflicts.filter(isSource).map(conflictLine),
    ...health.undone.filter(isSource).map(undoneLine),
    ...unread.slice(0, MOST_PROBLEMS),
    ...(more > 0 ? [`"etude status" lists ${counted(more, 'more problem')}.`] : []),
  ];
}

export function conflictLine({ path, copy, source }: Health['conflicts'][number]): string {
  return `Conflict in ${path}: ${VERSION_NAMES[source]} is in ${copy}`;
}

export function undoneLine({ id, path, summary }: Health['undone'][number]): string {
  return `Another program undid a change to ${path}: ${summary}. To make it again: etude bring-back ${id}`;
}

/** With `/`, which also ends the path of a folder that could not be listed. */
function pathIn(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, '/') + (file.endsWith(sep) ? '/' : '');
}
