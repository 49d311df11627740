import { join } from 'node:path';
import { MINUTE } from '../../core/minute';
import { changedLines } from '../../core/coach/changes';
import { isForeign } from '../../core/coach/foreign';
import { noticeWork } from '../../core/coach/noticing';
import { languageOf } from '../../formats/code/languages';
import type { Context } from '../../core/context';
import { isDisabledAt } from '../../core/projects';
import { shortHash } from '../../formats/words/slug';
import type { Matcher } from '../../library/triggers';
import { describeCheckout, findCheckout, type Checkout } from '../git';
import type { Host } from '../host';
import { readBlobs } from '../study/blobs';
import { listBetween } from '../study/listing';
import { examine, workOf, type Examined } from './examine';
import { withMatcher } from './matcher';
import { recentMoves, type Move } from './repository';
import { looksGenerated } from './sources';

const MOST_COMMITS = 5;
const MOST_FILES = 100;
/** In a repository that Etude has not seen before, older commits are history. */
const FRESH = 2 * MINUTE;

interface Look {
  folder: string;
  isBusy: boolean;
}

/** Looks at the commits made in this clone since the last look. Returns the folder to watch. */
export async function noticeCommits(host: Host, look: Look): Promise<string | undefined> {
  const checkout = await findCheckout(look.folder);
  if (checkout) await noticeCommitsIn(host, checkout, look);
  return checkout?.gitFolder;
}

/** Starts no git process unless there is a new commit. */
export async function noticeCommitsIn(host: Host, checkout: Checkout, { folder, isBusy }: Look) {
  const { gitFolder } = checkout;
  const moves = await recentMoves(gitFolder);
  const key = `coach.reflog:${shortHash(gitFolder)}`;
  if (host.read((context) => context.state.get(key)) === (moves.at(-1)?.id ?? '')) return;

  await withMatcher(host, async (matcher) => {
    const commits = await host.write((context) => claimCommits(context, key, moves));
    // The mark moves in a disabled workspace too, or its commits would be read once it is enabled.
    if (host.read((context) => isDisabledAt(context, folder))) return;
    for (const commit of commits) {
      const files = await examineCommit(host, matcher, checkout, commit);
      const changes = files.map(({ change }) => change);
      const noticed = { work: workOf('commit', files), changes, isBusy };
      if (files.length > 0) await host.write((context) => noticeWork(context, noticed));
    }
  });
}

/** Moves the shared mark to the end of the log, so that of several windows one gets each commit. */
function claimCommits(context: Context, key: string, moves: Move[]): string[] {
  const mark = context.state.get<string>(key);
  const seen = moves.findLastIndex(({ id }) => id === mark);
  const unseen =
    seen >= 0 || mark === ''
      ? moves.slice(seen + 1)
      : moves.filter(({ instant }) => Math.abs(context.now - instant) < FRESH);
  context.state.set(key, moves.at(-1)?.id ?? '');
  const own = unseen.filter(({ isOwnCommit }) => isOwnCommit);
  return own.slice(-MOST_COMMITS).map(({ commit }) => commit);
}

async function examineCommit(host: Host, matcher: Matcher, checkout: Checkout, commit: string) {
  const { root } = checkout;
  const project = { ...(await describeCheckout(checkout)), commit };
  const occasion = `Your commit ${commit.slice(0, 7)} changed`;
  const entries = (await listBetween(root, undefined, commit).catch(() => []))
    .flatMap(({ file, before, after }) =>
      typeof after === 'object' ? [{ path: file, before, after: after.blob }] : [],
    )
    .filter(({ path }) => languageOf(path) && !isForeign(path))
    .filter(({ path }) => !host.read((context) => isDisabledAt(context, join(root, path))))
    .slice(0, MOST_FILES);
  const blobs = await readBlobs(
    root,
    entries.flatMap(({ before, after }) => [before ?? [], after].flat()),
  );
  const files: Examined[] = [];
  for (const { path, before, after } of entries) {
    const sides = [before ? blobs.get(before) : Buffer.of(), blobs.get(after)];
    if (!sides.every((side) => Buffer.isBuffer(side))) continue;
    const [old = '', text = ''] = sides.map(String);
    if (looksGenerated(text)) continue;
    const source = { file: join(root, path), text, lines: changedLines(old, text) };
    const examined = await examine(matcher, source, { project, occasion });
    if (examined) files.push(examined);
  }
  return files;
}
