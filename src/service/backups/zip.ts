import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { fromFdPromise, type Entry, type ZipFile } from 'yauzl';
import { UserError } from '../../calls/errors';
import { causeOf, systemCodeOf } from '../../mirror/disk';
import { bestEffort, renamePatiently, syncFolder } from '../../disk/durable-file';

/** A zip's files by path. Paths use `/`, and none leaves the folder that it is unpacked in. */
export type Archive = Map<string, Buffer>;

/** A file's content, which is read only when it is asked for, a piece at a time. */
export interface Content {
  size: number;
  pieces(): AsyncIterable<Buffer> | Iterable<Buffer>;
}

export interface NamedContent extends Content {
  name: string;
}

type Entries = AsyncIterable<NamedContent> | Iterable<NamedContent>;

export const ZIP_MEGABYTES = 500;
export const ZIP_BYTES = ZIP_MEGABYTES * 1024 * 1024;
/** More would need the Zip64 form, which fflate does not write. */
const MOST_FILES = 65_534;
const MOST_LEVELS = 64;
const PIECE_BYTES = 256 * 1024;
/** Compressing these again takes long and gains nothing. */
const COMPRESSED = /\.(?:mp[34]|m4[av]|mkv|mov|webm|jpe?g|png|gif|webp|zip|gz|7z|epub)$/i;

/**
 * A zip's files, each readable until the loop over them ends. Sizes and paths are checked before
 * the first is given. A failure is a `UserError` that names the cause.
 */
export async function* zipEntries(path: string): AsyncGenerator<NamedContent> {
  let descriptor: number | undefined;
  try {
    if (!fs.statSync(path).isFile()) throw new UserError('it is not a file');
    descriptor = fs.openSync(path, 'r');
    // Names are decoded here, since macOS writes UTF-8 without the flag that says so.
    const zip = await fromFdPromise(descriptor, { decodeStrings: false }).catch(() => {
      throw new UserError('it is not a zip file, or it is cut short');
    });
    yield* await listEntries(path, zip);
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Unpacks a zip in memory, or only the files that `takes` accepts. */
export async function readZip(
  path: string,
  takes: (name: string) => boolean = () => true,
): Promise<Archive> {
  const files: Archive = new Map();
  for await (const entry of zipEntries(path)) {
    if (!takes(entry.name)) continue;
    // The size is verified as it is read, so the pieces need not be kept and joined.
    const bytes = Buffer.alloc(entry.size);
    let filled = 0;
    for await (const piece of entry.pieces()) filled += piece.copy(bytes, filled);
    files.set(entry.name, bytes);
  }
  return files;
}

/** Leaves the old file or the whole new zip at `file`, and holds one piece in memory at a time. */
export async function writeZip(
  file: string,
  entries: Entries,
  signal?: AbortSignal,
): Promise<void> {
  const temporary = join(dirname(file), `.${randomBytes(6).toString('hex')}.zip.tmp`);
  try {
    const fd = fs.openSync(temporary, 'wx', 0o600);
    await pipeline(packed(entries), fs.createWriteStream('', { fd, flush: true }), { signal });
    renamePatiently(temporary, file);
  } catch (error) {
    bestEffort(() => fs.unlinkSync(temporary));
    throw error;
  }
  syncFolder(dirname(file));
}

export function contentOf(bytes: Buffer): Content {
  return {
    size: bytes.length,
    *pieces() {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
        yield bytes.subarray(at, at + PIECE_BYTES);
      }
    },
  };
}

export async function bytesOf(content: Content): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for await (const piece of content.pieces()) pieces.push(piece);
  return Buffer.concat(pieces);
}

async function* packed(entries: Entries) {
  // It builds its tables when it is loaded, which would slow every start.
  const { Zip, ZipDeflate } = await import('fflate');
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  let count = 0;
  for await (const content of entries) {
    if (++count > MOST_FILES) throw overLimit(`${MOST_FILES} files for an archive`);
    const level = COMPRESSED.test(content.name) ? 0 : 3;
    const entry = new ZipDeflate(content.name, { level, mem: 4 });
    zip.add(entry);
    for await (const piece of content.pieces()) {
      entry.push(piece);
      yield Buffer.concat(ready.splice(0));
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield Buffer.concat(ready);
}

async function listEntries(path: string, zip: ZipFile): Promise<NamedContent[]> {
  if (zip.entryCount > MOST_FILES) throw overLimit(`${MOST_FILES} files for an archive`);
  const entries: NamedContent[] = [];
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    // Windows PowerShell writes backslashes.
    const name = String(entry.fileNameRaw)
      .replaceAll('\\', '/')
      .replace(/^(\.\/)+(?=.)/, '');
    if (/\/$|^__MACOSX\//.test(name)) continue;
    total += entry.uncompressedSize;
    if (total > ZIP_BYTES) throw overLimit(`${ZIP_MEGABYTES} MB for an unpacked archive`);
    requireSupported(name, entry);
    const pieces = () => unpacked(path, zip, entry, name);
    entries.push({ name, size: entry.uncompressedSize, pieces });
  }
  return entries;
}

function requireSupported(name: string, entry: Entry): void {
  const parts = name.split('/');
  if (/^[a-z]:|\0/i.test(name) || parts.some((part) => ['', '.', '..'].includes(part))) {
    throw new UserError(`the path "${name}" leads out of its folder`);
  }
  if (parts.length > MOST_LEVELS) {
    throw new UserError(`a path is over the limit of ${MOST_LEVELS} levels of nesting`);
  }
  if (entry.isEncrypted()) throw new UserError('it is protected by a password');
  if (!entry.canDecodeFileData()) {
    throw new UserError(`${name} is compressed by a method other than deflate`);
  }
}

/** yauzl verifies an entry's size, and leaves its checksum to the caller. */
async function* unpacked(path: string, zip: ZipFile, entry: Entry, name: string) {
  const damaged = () => new UserError(`${name} in it is damaged`);
  let checksum = 0;
  try {
    for await (const piece of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(piece, checksum);
      yield piece;
    }
  } catch (error) {
    throw unreadable(path, systemCodeOf(error) ? error : damaged());
  }
  if (checksum !== entry.crc32) throw unreadable(path, damaged());
}

function overLimit(limit: string): UserError {
  return new UserError(`it is over the limit of ${limit}`);
}

function unreadable(path: string, error: unknown): UserError {
  const code = systemCodeOf(error);
  const cause = code || error instanceof UserError ? causeOf(error) : 'the zip is damaged';
  return new UserError(`${path} cannot be read: ${cause}.`, code ?? 'bad-archive');
}
