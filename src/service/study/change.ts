import { basename, dirname, relative, sep } from 'node:path';
import { MOST_FILES, NOT_CODE, reasonByName } from '../../core/study/folding';
import { UserError } from '../../calls/errors';
import { shortDigest } from '../../disk/digest';
import { counted } from '../../formats/words/counted';
import { linesIn } from '../../library/study/excerpt';
import { parsableOrScript } from '../../library/study/subject';
import { LARGEST_FILE } from './blobs';
import { looksGenerated } from '../coach/sources';
import { findCheckout, git, type Checkout } from '../git';
import { requireCommit, resolveCommit, type Commit } from './commits';
import { readContents, type Contents } from './contents';
import { listBetween, listStaged, listWorkingTree, type Entry } from './listing';
import type { Target } from './target';

export interface Change extends Contents {
  kind: 'working tree' | 'staged' | 'commit' | 'branch' | 'code';
  title: string;
  root: string;
  checkout?: Checkout;
  /** The commit that holds the new side. */
  commit?: Commit;
  /** What the user should know about how the change was read. */
  notes: string[];
}

const BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];
const STRAYS_ONLY = 'The untracked files are not code, so this is the last commit.';

type Read = (entries: Entry[]) => Promise<Contents>;

/** `prepare` can load parsers while git works. It is called at once, and again with the files of code. */
export async function readChange(
  { folder, revision, code }: Target,
  prepare?: (files: string[]) => void,
): Promise<Change> {
  if (code) return readCode(folder, code);
  const finding = requireCheckout(folder);
  prepare?.([]);
  const checkout = await finding;
  const change = await readFromGit(checkout, revision, (entries) =>
    readContents(checkout.root, entries, prepare),
  );
  if (change.unread > 0) {
    const total = counted(change.unread + MOST_FILES, 'file');
    change.notes.push(`This change has ${total} of code. It is ranked from ${MOST_FILES} of them.`);
  }
  return { ...change, root: checkout.root, checkout };
}

export async function requireCheckout(folder: string): Promise<Checkout> {
  const checkout = await findCheckout(folder);
  if (!checkout) {
    const hasGit = (await git('.', ['--version'])) !== undefined;
    throw new UserError(
      hasGit
        ? `${folder} is not in a git repository, so there is no change to study. Teach Me This works on any file.`
        : 'Git is not installed, so there is no change to study. Teach Me This works on any file.',
    );
  }
  return checkout;
}

/** Stands for the changed lines, so that a working tree is still known once it is committed. */
export function keyOf({ code, title }: Change): string {
  const files = code.toSorted((a, b) => (a.file < b.file ? -1 : 1));
  const texts = files.map(({ file, text, changed }) => {
    const lines = text.split('\n');
    return [file, ...changed.map((at) => lines[at - 1]?.trim())].join('\n');
  });
  return shortDigest(code.length > 0 ? texts.join('') : title);
}

async function readFromGit(
  { root, commit: head, branch }: Checkout,
  revision: string | undefined,
  read: Read,
): Promise<Omit<Change, 'root'>> {
  if (revision === ':staged') {
    const contents = await read(await listStaged(root, head));
    return { ...contents, kind: 'staged', title: 'Staged changes', notes: [] };
  }
  if (revision === undefined) {
    const entries = await listWorkingTree(root, head);
    const contents = await read(entries);
    // A note or a system's own file that lies about is no change.
    const strays = new Set(
      entries.flatMap(({ file, isUntracked }) =>
        head && isUntracked && reasonByName(file) === NOT_CODE ? file : [],
      ),
    );
    if (contents.code.length > 0 || contents.skipped.some(({ file }) => !strays.has(file))) {
      return { ...contents, kind: 'working tree', title: 'Uncommitted changes', notes: [] };
    }
    if (strays.size > 0) {
      const last = await readCommitted(root, await requireCommit(root, 'HEAD'), read);
      return { ...last, notes: [STRAYS_ONLY, ...last.notes] };
    }
  }
  if (head === undefined && /^(HEAD|:branch)?$/.test(revision ?? '')) {
    throw new UserError('This repository has no commits yet, so there is nothing to study.');
  }
  if (revision === ':branch') return readRange(root, await baseOf(root), branch ?? 'HEAD', read);
  const [, base, tip] = /^(.*?)\.{2,3}(.*)$/.exec(revision ?? '') ?? [];
  if (base !== undefined) return readRange(root, base || 'HEAD', tip || 'HEAD', read);
  return readCommitted(root, await requireCommit(root, revision ?? 'HEAD'), read);
}

async function readCommitted(root: string, commit: Commit, read: Read) {
  const [parent, ...merged] = commit.parents;
  const entries = await listBetween(root, parent, commit.id).catch(async (error: unknown) => {
    if (parent === undefined || (await resolveCommit(root, parent))) throw error;
    throw new UserError(
      `This clone is shallow and lacks the parent of ${commit.id.slice(0, 7)}, so what that commit changed is not known. Run "git fetch --deepen=1".`,
    );
  });
  const notes = merged.length > 0 ? ['This is a merge. It is compared with its first parent.'] : [];
  const contents = await read(entries);
  return { ...contents, kind: 'commit' as const, title: commit.subject, commit, notes };
}

async function readRange(root: string, baseName: string, tipName: string, read: Read) {
  const [base, commit] = await Promise.all([
    requireCommit(root, baseName),
    requireCommit(root, tipName),
  ]);
  const fork = (await git(root, ['merge-base', base.id, commit.id]))?.trim();
  if (fork === undefined) {
    throw new UserError(
      `${baseName} and ${tipName} have no common commit here. If the clone is shallow, run "git fetch --unshallow".`,
    );
  }
  const contents = await read(await listBetween(root, fork, commit.id));
  const title = `${tipName} against ${baseName}`;
  return { ...contents, kind: 'branch' as const, title, commit, notes: [] };
}

async function baseOf(root: string): Promise<string> {
  for (const name of BASES) if (await resolveCommit(root, name)) return name;
  throw new UserError('This repository has no main or master branch to compare with.');
}

async function readCode(
  folder: string,
  { file: path, text: raw, range }: NonNullable<Target['code']>,
): Promise<Change> {
  const checkout = await findCheckout(dirname(path));
  const root = checkout?.root ?? folder;
  const file = relative(root, path).replaceAll(sep, '/');
  const text = raw.replace(/\r\n?/g, '\n');
  const [first, last] = range ?? [1, text.trimEnd().split('\n').length];
  const title = basename(path) + (range ? `, lines ${first}–${last}` : '');
  const change = { kind: 'code' as const, title, root, checkout, notes: [], unread: 0 };
  const skip = (reason = '') => ({ ...change, code: [], skipped: [{ file, reason }] });
  if (!parsableOrScript(file, text)) return skip(reasonByName(file));
  if (text.length > LARGEST_FILE || looksGenerated(text))
    return skip('generated, minified or too large');
  const changed = linesIn({ line: first, endLine: Math.max(first, last) });
  return { ...change, code: [{ file, text, before: '', changed }], skipped: [] };
}
