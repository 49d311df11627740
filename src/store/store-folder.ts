import { randomBytes } from 'node:crypto';
import {
  closeSync,
  ftruncateSync,
  unlinkSync,
  mkdirSync,
  openSync,
  readdirSync,
  statSync,
  rmSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { codeOf } from '../calls/errors';
import { bestEffort, renamePatiently, syncFolder, writeFileAtomically } from '../disk/durable-file';
import { checksumText } from './record';

/**
 * `snapshot-<n>-<checksum>.sqlite` is the database as it was when `journal-<n>` began. Generation 0
 * begins with an empty database and has no snapshot.
 */
export interface StoreFile {
  path: string;
  generation: number;
  size: number;
}

/** Each list has the newest generation first. */
export interface Listing {
  snapshots: StoreFile[];
  journals: StoreFile[];
  /** The generation of the newest snapshot. */
  base: number;
}

const setAsideFolder = 'set-aside';
const snapshotName = /^snapshot-(\d+)-[0-9a-f]{8}\.sqlite$/;
const journalName = /^journal-(\d+)$/;
const temporaryName = /^\.snapshot-(\d+)-.*\.tmp$/;
const oldName = /^\.[0-9a-f]{12}\.old$/;

export function createFolder(directory: string): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
}

export function listFolder(directory: string): Listing {
  const names = namesIn(directory);
  const snapshots = filesMatching(directory, names, snapshotName);
  const journals = filesMatching(directory, names, journalName);
  return { snapshots, journals, base: snapshots[0]?.generation ?? 0 };
}

export function journalPath(directory: string, generation: number): string {
  return join(directory, `journal-${generation}`);
}

/** Leaves an existing journal as it is. */
export function createJournal(directory: string, generation: number): void {
  closeSync(openSync(journalPath(directory, generation), 'a'));
  syncFolder(directory);
}

/** Goes through the pieces twice, and returns its path. */
export function writeSnapshot(
  directory: string,
  generation: number,
  pieces: Iterable<Uint8Array>,
): string {
  let crc = 0;
  for (const piece of pieces) crc = crc32(piece, crc);
  const path = join(directory, `snapshot-${generation}-${checksumText(crc)}.sqlite`);
  writeFileAtomically(path, { pieces });
  return path;
}

export function isNamedFor(snapshotPath: string, contentChecksum: string): boolean {
  return snapshotPath.endsWith(`-${contentChecksum}.sqlite`);
}

/** Keeps the snapshot before the newest and every journal since: together they can replace it. */
export function removeOldGenerations(directory: string): void {
  const { snapshots, journals, base } = listFolder(directory);
  const previous = snapshots.find((file) => file.generation < base)?.generation ?? 0;
  const abandoned = filesMatching(directory, namesIn(directory), temporaryName);
  const unneeded = [
    ...[...journals, ...snapshots].filter((file) => file.generation < previous),
    ...abandoned.filter((file) => file.generation <= base),
  ];
  for (const { path } of unneeded) {
    try {
      renamePatiently(path, join(directory, `.${randomBytes(6).toString('hex')}.old`));
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
  for (const name of namesIn(directory).filter((each) => oldName.test(each))) {
    removeThoughOpen(directory, name);
  }
}

/**
 * On Windows with Node 20, a file that another process has open keeps its name and its bytes until
 * it is closed, and every call on that name fails. So it has a name that nobody asks for by now, and
 * is emptied if it stays. The other process then finds its file damaged, and loads the new one.
 */
function removeThoughOpen(directory: string, name: string): void {
  const path = join(directory, name);
  let descriptor;
  try {
    descriptor = openSync(path, 'r+');
  } catch (error) {
    // It was emptied when it was removed.
    if (['EPERM', 'ENOENT'].includes(codeOf(error) ?? '')) return;
    throw error;
  }
  try {
    bestEffort(() => unlinkSync(path));
    if (namesIn(directory).includes(name)) ftruncateSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A name for a damaged file that no other content has, in a folder that checkpoints leave alone. */
export function setAsidePath(directory: string, path: string, contentChecksum: string): string {
  const folder = join(directory, setAsideFolder);
  createFolder(folder);
  return join(folder, `${contentChecksum}-${basename(path)}`);
}

export function removeSetAsideFiles(directory: string): void {
  rmSync(join(directory, setAsideFolder), { recursive: true, force: true });
}

function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw error;
  }
}

function filesMatching(directory: string, names: string[], pattern: RegExp): StoreFile[] {
  const files = names.flatMap((name) => {
    const generation = pattern.exec(name)?.[1];
    if (generation === undefined) return [];
    const path = join(directory, name);
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    return [{ path, generation: Number(generation), size }];
  });
  return files.sort((first, second) => second.generation - first.generation);
}
