import { lstat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { changedLines } from '../../core/coach/changes';
import { isForeign } from '../../core/coach/foreign';
import { isInside } from '../../core/projects/inside';
import { MOST_FILES, reasonByName, type Skipped } from '../../core/study/folding';
import { UserError } from '../../calls/errors';
import { counted } from '../../formats/words/counted';
import { decodeText } from '../../formats/files/encoding';
import { languageOf } from '../../formats/code/languages';
import { canParse } from '../../formats/code/parsable';
import type { ChangedCode } from '../../library/study/examine';
import { clip } from '../../tutor/material';
import { chooseLines, type ShownChange } from '../../tutor/shown-change';
import { looksGenerated, readSource } from '../coach/sources';
import { git } from '../git';
import type { Host } from '../host';
import { readBlobs } from '../study/blobs';
import { readChange, type Change } from '../study/change';
import { rankPieces } from './pieces';

/** Names of files that teach nothing, or that hold secrets. */
const NEVER_SENT = /^\.env|\.(lock|map|pem|key)$|-lock\.|\.min\.|^go\.sum$|^npm-shrinkwrap\./i;
const MOST_NAMED = 12;
/** In bytes. A context that leaves less than `AMPLE_ROOM` is named as the cause of a cut. */
const LEAST_ROOM = 1200;
const AMPLE_ROOM = 20_000;

/**
 * What a model is shown of a change, in `room` bytes. Unless one is given, it is the uncommitted
 * changes in the folder or, with none, the last commit.
 */
export async function showChange(
  host: Host,
  { folder, change: given }: { folder: string; change?: Change },
  room: number,
  signal: AbortSignal,
): Promise<ShownChange> {
  if (room < LEAST_ROOM) throw new UserError("The model's context has no room for the code.");
  if (!host.options.trustedFolders.some((trusted) => isInside(trusted, folder))) {
    throw new UserError('Etude reads changes only in a trusted workspace. Select some code.');
  }
  const whole = given ?? (await readChange({ folder }));
  const { change, withheld } = await sendablePart(whole, folder);
  const pieces = await rankPieces(host, change, signal);
  const { files, skipped, isFull } = chooseLines(change.code, pieces, room);
  const leftOut = [
    ...withheld,
    ...[...skipped, ...change.skipped].map(({ file, reason }) => `${file}: ${reason}`),
  ];
  const title = change.kind === 'working tree' ? undefined : clip(change.title, 80);
  const isCramped = isFull && room < AMPLE_ROOM;
  if (files.length > 0) return { title, files, leftOut: shortened(leftOut), isCramped };
  const reasons = leftOut.slice(0, 3).map((entry) => ` (${entry})`);
  throw new UserError(
    `There is no code to send in ${title ? `"${title}"` : 'the uncommitted changes'}${reasons.join('')}. Select some code, and ask again.`,
  );
}

export function isNeverSent(file: string): boolean {
  return NEVER_SENT.test(basename(file));
}

function shortened(leftOut: string[]): string[] {
  const named = leftOut.slice(0, MOST_NAMED).map((entry) => clip(entry, 200));
  const more = leftOut.length - named.length;
  return more > 0 ? [...named, `and ${counted(more, 'more file')}`] : named;
}

/** What is withheld is only counted, because even its names are not sent. */
async function sendablePart(whole: Change, folder: string) {
  const inside = relative(whole.root, folder).replaceAll(sep, '/');
  const isHere = ({ file }: { file: string }) => !inside || file.startsWith(`${inside}/`);
  const others = await git(whole.root, ['ls-files', '-z', '--others', '--exclude-standard']);
  const untracked = new Set(others?.split('\0'));
  // Settings and notes that were never added to git are where people keep their passwords.
  const isPrivate = (file: string) =>
    untracked.has(file) && (languageOf(file)?.name ?? 'yaml') === 'yaml';
  const isSendable = (each: { file: string }) =>
    isHere(each) && !isNeverSent(each.file) && !isPrivate(each.file);

  const skipped = whole.skipped.filter(isSendable);
  const hasBase = whole.kind === 'commit' || whole.kind === 'working tree';
  const unparsed = hasBase ? await readUnparsed(whole, skipped) : [];
  const change = {
    ...whole,
    code: [...whole.code.filter(isSendable), ...unparsed],
    skipped: skipped.filter(({ file }) => unparsed.every((read) => read.file !== file)),
  };
  const kept = [...whole.code, ...whole.skipped].filter((each) => !isSendable(each));
  const counts = [
    [kept.filter(isHere).length, 'lock files, keys, or untracked and not known as code'],
    [kept.filter((each) => !isHere(each)).length, 'outside this folder'],
  ] as const;
  const withheld = counts.flatMap(([count, why]) =>
    count > 0 ? `${counted(count, 'file')}: ${why}` : [],
  );
  return { change, withheld };
}

/** A study skips a language that Etude cannot parse, but a model can read it. */
async function readUnparsed({ root, commit }: Change, skipped: Skipped[]): Promise<ChangedCode[]> {
  const files = skipped
    .filter(({ file, reason }) => !canParse(file) && reason === reasonByName(file))
    .map(({ file }) => file)
    .filter((file) => !isForeign(file) && !file.includes('\n'))
    .slice(0, MOST_FILES);
  const base = commit ? `${commit.id}^` : 'HEAD';
  const sides = commit ? [base, commit.id] : [base];
  const names = sides.flatMap((side) => files.map((file) => `${side}:${file}`));
  const blobs = await readBlobs(root, names);
  const textAt = (side: string, file: string) => {
    const content = blobs.get(`${side}:${file}`);
    return typeof content === 'object' ? decodeText(content).value : undefined;
  };
  const code: ChangedCode[] = [];
  for (const file of files) {
    const text = commit ? textAt(commit.id, file) : await readUnlinked(join(root, file));
    if (text === undefined || looksGenerated(text)) continue;
    const before = textAt(base, file) ?? '';
    const changed = changedLines(before, text);
    if (changed.length > 0) code.push({ file, text, before, changed });
  }
  return code;
}

/** A link may lead out of the repository. */
async function readUnlinked(path: string): Promise<string | undefined> {
  const found = await lstat(path).catch(() => undefined);
  return found?.isFile() ? readSource(path) : undefined;
}
