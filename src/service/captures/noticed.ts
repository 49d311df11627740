import { join } from 'node:path';
import { unimported } from '../../core/captures/importing';
import { remembered } from '../../core/figures';
import { stampAt } from '../../mirror/disk';
import type { Host } from '../host';
import { readLearnings } from '../importers/learnings';
import { filesIn } from './files';
import { pendingFilesOf } from './pending';
import { activeFolders } from './workspace';

/** What another tool has left in a workspace folder. */
export interface Noticed {
  what: 'entries' | 'pending';
  folder: string;
  count: number;
}

const WORKDIRS = ['', '.closedloop-ai/work', '.claude/work'];

export function noticeOtherTools(host: Host): Noticed[] {
  const roots = host.read((context) => activeFolders(host, context));
  const found = roots.flatMap((root): Noticed[] => {
    const entries = join(root, '.learnings');
    const pending = WORKDIRS.map((name): Noticed => {
      const folder = join(root, name);
      return { what: 'pending', folder, count: pendingFilesOf(folder).length };
    });
    return [
      { what: 'entries', folder: entries, count: countNewEntries(host, entries) },
      ...pending,
    ];
  });
  return found.filter(({ count }) => count > 0);
}

/** Keeps a folder out of Today until its files change. */
export async function settleEntries(host: Host, folder: string): Promise<void> {
  await host.write(({ state }) => state.set(settledKey(folder), stampOf(folder)));
}

/** The files are read only when they or the captures have changed, since this runs after every change of state. */
function countNewEntries(host: Host, folder: string): number {
  const stamp = stampOf(folder);
  if (stamp === '' || host.read(({ state }) => state.get(settledKey(folder))) === stamp) return 0;
  return host.read((context) => countUnimported(context, folder, stamp));
}

const countUnimported = remembered<[folder: string, stamp: string], number>(
  (folder) => `unimported ${folder}`,
  (context, folder) => unimported(context, readLearnings(folder).entries).length,
);

function stampOf(folder: string): string {
  return filesIn(folder, /\.md$/i).map(stampAt).join();
}

function settledKey(folder: string): string {
  return `captures.settled ${folder}`;
}
