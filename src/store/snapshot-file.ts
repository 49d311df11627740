import { closeSync, fstatSync, openSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { UserError } from '../calls/errors';
import { BLOCK, blockChecksums, forgetChecksums, readAt } from './block-checksums';
import { explainDiskFailure } from './disk-failure';
import { bestEffort } from '../disk/durable-file';
import { freeMemory } from './free-memory';
import { checksumText } from './record';

/** SQLite's page, and so the size of what it changes. */
const PAGE = 4096;
const PAGES_A_SLAB = 64;

/**
 * A snapshot as the file of an open database. It stays on disk and is never written: pages are
 * read when SQLite asks for them, and those that it changes are kept in memory.
 */
export class SnapshotFile {
  /** Set once a read has failed. From then on nothing that SQLite says can be trusted. */
  failure: Error | undefined;
  readonly size: number;
  reads = 0;
  private readonly checksums: Uint32Array;
  private readonly changedPages = new Map<number, Uint8Array>();
  /** Changed pages are cut from these, since an array each is slow to make and to free. */
  private readonly slabs: Uint8Array[] = [];
  private readonly block = { index: -1, bytes: Buffer.alloc(BLOCK) };

  private constructor(
    private readonly path: string,
    private readonly descriptor: number,
  ) {
    this.size = fstatSync(descriptor).size;
    this.checksums = blockChecksums(path, descriptor);
  }

  /** The file is kept open, so a checkpoint in another process may delete it. */
  static open(path: string): SnapshotFile {
    const descriptor = openSync(path, 'r');
    try {
      return new SnapshotFile(path, descriptor);
    } catch (error) {
      bestEffort(() => closeSync(descriptor));
      throw error;
    }
  }

  get checksum(): string {
    return checksumText(this.checksums.at(-1) ?? 0);
  }

  /** The bytes are valid until the next call. Past the end, and after a failure, they are zeros. */
  read(start: number, end: number, buffer?: Uint8Array): Uint8Array {
    this.reads += 1;
    const parts = partsOf(start, end);
    const [only] = parts;
    if (only && parts.length === 1) return this.page(only.page).subarray(only.from, only.to);
    const bytes = buffer?.subarray(0, end - start) ?? new Uint8Array(end - start);
    for (const { page, from, to } of parts) {
      bytes.set(this.page(page).subarray(from, to), page * PAGE + from - start);
    }
    return bytes;
  }

  write(bytes: Uint8Array, start: number): void {
    for (const { page, from, to } of partsOf(start, start + bytes.length)) {
      const changed = this.changedPages.get(page) ?? this.newPage();
      if (to - from < PAGE) changed.set(this.page(page));
      const offset = page * PAGE - start;
      changed.set(bytes.subarray(offset + from, offset + to), from);
      this.changedPages.set(page, changed);
    }
  }

  close(): void {
    bestEffort(() => closeSync(this.descriptor));
    freeMemory(this.slabs.splice(0));
    this.changedPages.clear();
  }

  private newPage(): Uint8Array {
    const start = (this.changedPages.size % PAGES_A_SLAB) * PAGE;
    const slab = (start > 0 && this.slabs.at(-1)) || new Uint8Array(PAGES_A_SLAB * PAGE);
    if (start === 0) this.slabs.push(slab);
    return slab.subarray(start, start + PAGE);
  }

  private page(page: number): Uint8Array {
    const start = page * PAGE;
    const changed = this.changedPages.get(page);
    if (changed || start >= this.size) return changed ?? new Uint8Array(PAGE);
    return this.blockAt(Math.floor(start / BLOCK)).subarray(start % BLOCK, (start % BLOCK) + PAGE);
  }

  /** SQLite is in the middle of a call here, and an exception would leave its memory in disorder. */
  private blockAt(index: number): Uint8Array {
    const { block, checksums } = this;
    if (block.index === index) return block.bytes;
    block.index = index;
    try {
      const count = readAt(this.descriptor, block.bytes, index * BLOCK);
      if (crc32(block.bytes.subarray(0, count), checksums[index]) === checksums[index + 1]) {
        return block.bytes.fill(0, count);
      }
      forgetChecksums(this.path);
      throw new UserError(`${this.path} was changed while Etude was reading it. Try again.`);
    } catch (error) {
      this.failure ??= explainDiskFailure(error, `read ${this.path}`) as Error;
      return block.bytes.fill(0);
    }
  }
}

/** The pages that a range of bytes touches, each with its part of the range. */
function partsOf(start: number, end: number) {
  const parts = [];
  for (let page = Math.floor(start / PAGE); page * PAGE < end; page++) {
    const base = page * PAGE;
    parts.push({ page, from: Math.max(start - base, 0), to: Math.min(end - base, PAGE) });
  }
  return parts;
}
