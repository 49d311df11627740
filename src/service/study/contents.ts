import { lstat, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { outputFolderOf } from '../../core/coach/foreign';
import { changedLines } from '../../core/coach/changes';
import {
  likeliestFirst,
  MOST_FILES,
  NOT_CODE,
  reasonByName,
  type Skipped,
} from '../../core/study/folding';
import { movedCalls } from '../../core/study/moves';
import { newLines } from '../../core/study/new-lines';
import { decodeText } from '../../formats/files/encoding';
import type { ChangedCode } from '../../library/study/examine';
import { parsableOrScript } from '../../library/study/subject';
import { looksGenerated } from '../coach/sources';
import { LARGEST_FILE, readBlobs, type Content } from './blobs';
import type { Entry } from './listing';

export interface Contents {
  code: ChangedCode[];
  skipped: Skipped[];
  /** How many files of code were past the limit. */
  unread: number;
}

const REASONS = {
  missing: 'its content is missing from this clone',
  large: `too large (the limit is ${LARGEST_FILE / 1000} kB a file)`,
  deleted: 'deleted',
  link: 'a link or submodule',
  unmerged: 'it has a merge conflict',
};

/** Reads the files that may be worth asking about, and says of every other why it is left out. */
export async function readContents(
  root: string,
  entries: Entry[],
  prepare?: (files: string[]) => void,
): Promise<Contents> {
  const reasons = new Map(entries.map((entry) => [entry, reasonOf(entry)]));
  const candidates = likeliestFirst(entries.filter((entry) => !reasons.get(entry)));
  const mayBeScript = (entry: Entry) =>
    reasons.get(entry) === NOT_CODE && !basename(entry.file).includes('.');
  const mayBeUnchanged = ({ before, after, isRenamed }: Entry) =>
    after === 'disk' && before && !isRenamed;
  // Only its content shows whether a file has a shebang, or was merely touched.
  const mayBeCode = [...candidates, ...entries.filter(mayBeScript)];
  const doubtful = entries.filter((entry) => reasons.get(entry) && mayBeUnchanged(entry));
  const taken = [...new Set([mayBeCode, doubtful].flatMap((each) => each.slice(0, MOST_FILES)))];
  prepare?.(candidates.slice(0, MOST_FILES).map(({ file }) => file));
  const names = taken.flatMap(({ before, after }) => [
    before,
    typeof after === 'object' && after.blob,
  ]);
  const blobs = await readBlobs(root, [
    ...new Set(names.filter((name) => typeof name === 'string')),
  ]);

  const code: ChangedCode[] = [];
  for (const entry of candidates.slice(MOST_FILES)) {
    reasons.set(entry, `past the limit of ${MOST_FILES} files`);
  }
  for (const entry of taken) {
    const { file, before, after } = entry;
    const old = before === undefined ? Buffer.alloc(0) : (blobs.get(before) ?? 'missing');
    const now =
      typeof after === 'object' ? blobs.get(after.blob) : await readDisk(join(root, file));
    if (mayBeScript(entry) && typeof now === 'object' && parsableOrScript(file, now.toString())) {
      reasons.delete(entry);
    }
    const result = compare(entry, old, now ?? 'missing');
    if (result === undefined) reasons.delete(entry);
    else if (reasons.get(entry)) continue;
    else if (typeof result === 'string') reasons.set(entry, result);
    else code.push(result);
  }
  const skipped = [...reasons].flatMap(([{ file }, reason]) => (reason ? { file, reason } : []));
  return { code, skipped, unread: Math.max(candidates.length - MOST_FILES, 0) };
}

function reasonOf({ file, after, isUntracked }: Entry): string | undefined {
  if (isUntracked && outputFolderOf(file)) return 'untracked, in a folder of build output';
  return typeof after === 'object' || after === 'disk' ? reasonByName(file) : REASONS[after];
}

/** The code, or the reason to leave it out. Undefined if the file has not changed after all. */
function compare(entry: Entry, old: Content, now: Content): ChangedCode | string | undefined {
  if (typeof now === 'string') return REASONS[now];
  if (typeof old === 'string') return REASONS[old];
  const [before, text] = [decodeText(old).value, decodeText(now).value];
  if (entry.before && (old.equals(now) || (text !== undefined && before === text))) {
    if (entry.isRenamed) return 'renamed';
    return entry.after === 'disk' ? undefined : 'only its mode or line ends changed';
  }
  if (text === undefined) return now.includes(0) ? 'binary' : 'not UTF-8';
  if (looksGenerated(text)) return 'generated or minified';
  return changedCode(entry.file, before ?? '', text);
}

function changedCode(file: string, before: string, text: string): ChangedCode | string {
  const moved = before ? movedCalls(before, text) : [];
  const changed = [...new Set([...newLines(file, before, text), ...moved])].sort((a, b) => a - b);
  // What was removed may be worth a question, though it leaves no changed line.
  if (changed.length > 0 || newLines(file, text, before).length > 0) {
    return { file, text, before, changed };
  }
  const isReworded = changedLines(before, text).length > 0;
  return isReworded ? 'styling or renaming' : 'lines were only moved or re-indented';
}

async function readDisk(path: string): Promise<Content> {
  const found = await lstat(path).catch(() => undefined);
  if (!found?.isFile()) return 'missing';
  return found.size > LARGEST_FILE ? 'large' : readFile(path).catch(() => 'missing' as const);
}
