import { fstatSync, readSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { readCacheFile, writeCacheFile } from '../disk/cache-file';
import { bestEffort } from '../disk/durable-file';

/** What is read and checked at a time. */
export const BLOCK = 16 * 1024;
const BLOCKS_A_SWEEP = 16;
/** A smaller snapshot is read through in a few milliseconds. */
const KEPT_FROM_BYTES = 16 * 1024 * 1024;

/**
 * The checksum of everything before each block of a snapshot, and last of the whole. A large one's
 * are kept beside it, so that a start need not read it all. It is read again once its size or
 * times differ. Damage that leaves those alone is found when its block is read.
 */
export function blockChecksums(path: string, descriptor: number): Uint32Array {
  const { size, mtimeMs, ctimeMs } = fstatSync(descriptor);
  if (size < KEPT_FROM_BYTES) return sweep(descriptor, size);
  const stamp = [basename(path), size, mtimeMs, ctimeMs].join();
  const kept = readCacheFile(keptPathOf(path), stamp);
  if (kept) return new Uint32Array(new Uint8Array(kept).buffer);
  const checksums = sweep(descriptor, size);
  writeCacheFile(keptPathOf(path), stamp, Buffer.from(checksums.buffer));
  return checksums;
}

/** Makes the next opening read the whole snapshot, and so find out whether it is damaged. */
export function forgetChecksums(path: string): void {
  bestEffort(() => rmSync(keptPathOf(path)));
}

/** Fills the buffer, unless the file ends first. Returns how many bytes were read. */
export function readAt(descriptor: number, buffer: Buffer, position: number): number {
  let filled = 0;
  for (let count = -1; count !== 0 && filled < buffer.length; filled += count) {
    count = readSync(descriptor, buffer, filled, buffer.length - filled, position + filled);
  }
  return filled;
}

function keptPathOf(snapshotPath: string): string {
  return join(dirname(snapshotPath), 'checksums');
}

function sweep(descriptor: number, size: number): Uint32Array {
  const checksums = new Uint32Array(Math.ceil(size / BLOCK) + 1);
  const buffer = Buffer.alloc(BLOCKS_A_SWEEP * BLOCK);
  for (let index = 0; index * BLOCK < size; index++) {
    const from = (index % BLOCKS_A_SWEEP) * BLOCK;
    if (from === 0) readAt(descriptor, buffer, index * BLOCK);
    const length = Math.min(BLOCK, size - index * BLOCK);
    checksums[index + 1] = crc32(buffer.subarray(from, from + length), checksums[index]);
  }
  return checksums;
}
