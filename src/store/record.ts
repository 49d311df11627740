import { crc32 } from 'node:zlib';
import type { SqlValue } from './store';

/** What a journal record does. */
export type Change = Transaction | Migration | Seal;

export interface Transaction {
  kind: 'transaction';
  /** Each distinct SQL text once. A run names its text by position. */
  sql: string[];
  runs: [number, ...SqlValue[]][];
}

interface Migration {
  kind: 'migration';
  version: number;
  script: string;
}

/** Ends a journal. */
export interface Seal {
  kind: 'seal';
  /** The writer met damage, so what other processes hold in memory may differ from the files. */
  repair: boolean;
  /** Every process runs VACUUM here, as it may renumber rows. */
  vacuum: boolean;
}

export type JournalRecord = Change & { sequence: number; nonce: string };

/**
 * The first line ends whatever an interrupted writer left. It is not empty, because a bare line end
 * would complete a record that lacked only its own, and bring a failed write back to life.
 */
export function encodeRecord(record: JournalRecord): Buffer {
  const json = JSON.stringify(record);
  return Buffer.from(`-\n${checksum(json)} ${json}\n`);
}

/** Undefined unless the line is a whole record. */
export function decodeRecord(line: Buffer): JournalRecord | undefined {
  const json = line.subarray(9);
  if (json.length === 0 || line.toString('latin1', 0, 8) !== checksum(json)) return undefined;
  return JSON.parse(json.toString()) as JournalRecord;
}

export function checksum(content: Uint8Array | string): string {
  return checksumText(crc32(content));
}

export function checksumText(crc: number): string {
  return crc.toString(16).padStart(8, '0');
}
