import { randomBytes } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  openSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../calls/errors';

/** On Windows a virus scanner or an indexer holds a new file for a moment. */
const passingCodes = new Set(['EPERM', 'EBUSY', 'EACCES']);
const renameWaits = [5, 10, 20, 40, 80, 160, 320];

interface AtomicWriteOptions {
  mode?: number;
  /** Runs just before each try at the rename. A throw cancels the write. */
  beforeRename?: () => void;
}

/** Leaves the old content or the new at `path`, whatever fails. Throws the system's own error. */
export function writeFileAtomically(
  path: string,
  content: Uint8Array | string | { pieces: Iterable<Uint8Array> },
  { mode, beforeRename }: AtomicWriteOptions = {},
): void {
  // The name is cut so that a file whose own name is near the system's limit can be written.
  const name = [...basename(path)].slice(0, 40).join('');
  const temporary = join(dirname(path), `.${name}.${randomBytes(6).toString('hex')}.tmp`);
  try {
    const descriptor = openSync(temporary, 'wx', mode);
    try {
      // The mode given to `open` is narrowed by the umask. Some file systems have no modes.
      if (mode !== undefined) bestEffort(() => fchmodSync(descriptor, mode));
      const isWhole = typeof content === 'string' || ArrayBuffer.isView(content);
      for (const piece of isWhole ? [content] : content.pieces) writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renamePatiently(temporary, path, beforeRename);
  } catch (error) {
    bestEffort(() => unlinkSync(temporary));
    throw error;
  }
  syncFolder(dirname(path));
}

export function renamePatiently(from: string, to: string, beforeEachTry?: () => void): void {
  for (const wait of [...renameWaits, undefined]) {
    beforeEachTry?.();
    try {
      return renameSync(from, to);
    } catch (error) {
      if (wait === undefined || !passingCodes.has(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
}

/** Makes a new name survive a power cut. Windows and some network drives cannot do this. */
export function syncFolder(folder: string): void {
  bestEffort(() => {
    const descriptor = openSync(folder, 'r');
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}

/** For tidying whose failure loses nothing and must not hide the real outcome. */
export function bestEffort(action: () => void): void {
  try {
    action();
  } catch {
    return;
  }
}
