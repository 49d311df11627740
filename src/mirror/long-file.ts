import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { Reader } from '../store/store';
import { readBytes, requireText, type FileBytes } from './disk';
import { hasOnlyGrown, lineFileRow, takeText, type LineFileRow } from './lines';
import type { Transaction } from './transaction';

interface Site {
  store: Reader;
  root: string;
  transact: (work: (transaction: Transaction) => void) => void;
}

/** Whole lines of a file. Only the last piece has the file's stamp, which says that all is read. */
interface Piece {
  start: number;
  end: number;
  checksum: number;
  stamp: string;
}

const PIECE_BYTES = 2_000_000;

/**
 * Takes in what a long file of events has gained, as if it had grown a piece at a time, which
 * bounds the memory of a transaction. Whatever is not that simple is left for `takeLines`.
 */
export async function takeInPieces({ store, root, transact }: Site, path: string): Promise<void> {
  if (!path.startsWith('events/')) return;
  const file = join(root, path);
  for (const { start, end, checksum, stamp } of newPieces(file, lineFileRow(store, path))) {
    const stream = fs.createReadStream(file, { start, end: end - 1, highWaterMark: PIECE_BYTES });
    const bytes = await buffer(stream).catch(() => undefined);
    if (!bytes || crc32(bytes) !== checksum) return;
    // New rows land all over the indexes. The next checkpoint brings back the usual 2 MB.
    store.all('PRAGMA cache_size = -16000');
    let isTaken = false;
    transact((transaction) => {
      // The last piece may have had other line ends, or another process may have gone on from it.
      const { size = 0, plain = 1 } = lineFileRow(store, path) ?? {};
      isTaken = size === start && plain === 1;
      if (isTaken)
        takeText(transaction, path, { text: requireText(bytes), bytes, grew: true, stamp });
    });
    if (!isTaken) return;
  }
}

/** None unless the file is UTF-8 and has only grown. They hold no bytes, so that those can be freed. */
function newPieces(file: string, row: LineFileRow | undefined): Piece[] {
  const found = readText(file);
  if (!found || !hasOnlyGrown(row, found.bytes)) return [];
  const { bytes } = found;
  const pieces: Piece[] = [];
  for (let start = row?.size ?? 0; start < bytes.length;) {
    const end = bytes.indexOf('\n', start + PIECE_BYTES) + 1 || bytes.length;
    const stamp = end === bytes.length ? found.stamp : 'unread';
    pieces.push({ start, end, checksum: crc32(bytes.subarray(start, end)), stamp });
    start = end;
  }
  return pieces;
}

function readText(file: string): FileBytes | undefined {
  try {
    const found = readBytes(file, 'lines');
    return found && isUtf8(found.bytes) && !found.bytes.includes(0) ? found : undefined;
  } catch {
    return undefined;
  }
}
