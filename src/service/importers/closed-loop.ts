import { dirname } from 'node:path';
import { importCaptures } from '../../core/captures/importing';
import { filesIn, readOutside } from '../captures/files';
import { pendingFilesOf, readPendingFile, workdirOf } from '../captures/pending';
import type { Importer } from './importer';
import { attempt } from './source';

const OWN_KEY = /"(?:what_happened|pattern_to_remember|fix_applied|no_learnings)"/;

/** Adds pending learnings as captures. Unlike processing them, it writes and deletes nothing there. */
export const closedLoopImporter: Importer = {
  name: 'ClosedLoop learnings',

  recognise: (path) =>
    pendingFilesOf(workdirOf(path)).length > 0 || sourcesAt(path).some(looksPending),

  async run(host, path) {
    const files = sourcesAt(path).map((file) => {
      const workdir = workdirOf(file);
      return readPendingFile(file, workdir === file ? dirname(file) : workdir);
    });
    const entries = files.flatMap(({ items }) => items.map(({ capture }) => capture));
    const problems = files.flatMap((file) => file.problems);
    const imported = await host.write((context) => importCaptures(context, entries));
    return { imported, skipped: entries.length - imported, problems };
  },
};

function sourcesAt(path: string): string[] {
  if (/\.json$/i.test(path)) return [path];
  const pending = pendingFilesOf(workdirOf(path));
  return pending.length > 0 ? pending : filesIn(path, /\.json$/i).filter(looksPending);
}

function looksPending(file: string): boolean {
  return OWN_KEY.test(attempt(file, [], () => readOutside(file).text) ?? '');
}
