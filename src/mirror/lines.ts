import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { readSessions } from '../formats/sessions/sessions';
import type { Reader, SqlValue } from '../store/store';
import { causeOf, readBytes, stampAfter, stampAt, requireText, type FileBytes } from './disk';
import { isRecent, readLine, type Reading } from './event-line';
import {
  newVersion,
  problemsOf,
  putInTrash,
  reportUnreadable,
  setProblems,
  type Transaction,
} from './transaction';

export interface LineFileRow {
  id: number;
  stamp: string | null;
  size: number;
  checksum: number;
  /** Lines taken in so far, for numbering problems. */
  count: number;
  plain: 0 | 1;
}

type Line = Reading & { text: string };

interface LineRow {
  id: number;
  pending: -1 | 0 | 1;
  text: string;
  /** For a line that waits to be erased: the line that takes its place in the file. */
  successor: string | null;
}

const MANY_LINES = 4000;
const ROWS_A_STATEMENT = 100;
/** `OR FAIL` spares SQLite an undo log for the statement. A throw rolls back the transaction. */
const INSERT_ONE = `INSERT OR FAIL INTO lines (file, pending, event, type, subject, at, day, text)
  VALUES (?1,?2,?,?,?,?,?,?)`;
const INSERT_MANY = INSERT_ONE + ',(?1,?2,?,?,?,?,?,?)'.repeat(ROWS_A_STATEMENT - 1);

export function lineFileRow(store: Reader, path: string): LineFileRow | undefined {
  const sql = 'SELECT id, stamp, size, checksum, count, plain FROM line_files WHERE path = ?';
  return store.get(sql, [path]);
}

/** A file's lines as they will be once every change is written. Blank ones keep the numbering. */
export function lineTexts(store: Reader, path: string): string[] {
  const sql = `SELECT text FROM lines WHERE pending >= 0
    AND file = (SELECT id FROM line_files WHERE path = ?) ORDER BY id`;
  return store.all<{ text: string }>(sql, [path]).map(({ text }) => text);
}

export function pendingLines(store: Reader, file: number): LineRow[] {
  const sql = `SELECT id, pending, text, iif(event IS NULL, subject, NULL) AS successor
    FROM lines INDEXED BY lines_pending`;
  return store.all(`${sql} WHERE file = ? AND pending != 0 ORDER BY id`, [file]);
}

/** Records a line as an append that is pending. */
export function appendLine(transaction: Transaction, path: string, text: string): void {
  insertLines(transaction, path, [{ text, ...readLine(path, text) }], 1);
}

/** Brings the store's lines up to date with the file. One that only grew is read from where it did. */
export function takeLines(transaction: Transaction, path: string): void {
  const file = join(transaction.root, path);
  const row = lineFileRow(transaction.store, path);
  const stamp = stampAt(file) ?? null;
  if (stamp === (row?.stamp ?? null)) return;

  let found: FileBytes | undefined;
  let grew: boolean;
  let text: string;
  try {
    found = readBytes(file, 'lines');
    grew = found !== undefined && hasOnlyGrown(row, found.bytes);
    text = found ? requireText(found.bytes.subarray(grew ? row?.size : 0)) : '';
  } catch (error) {
    reportUnreadable(transaction, path, causeOf(error));
    const { id } = openLineFile(transaction, path);
    transaction.run('UPDATE line_files SET stamp = ? WHERE id = ?', [stampAfter(error, file), id]);
    return;
  }
  const bytes = found?.bytes.subarray(grew ? row?.size : 0);
  takeText(transaction, path, { text, bytes, grew, stamp: found?.stamp ?? null });
}

/** What a file has gained if it `grew`, or else all of it. A file that is gone has no bytes. */
export interface Gain {
  text: string;
  bytes: Buffer | undefined;
  grew: boolean;
  stamp: string | null;
}

export function takeText(transaction: Transaction, path: string, gain: Gain): void {
  const { text, bytes = Buffer.alloc(0), grew, stamp } = gain;
  setProblems(transaction, path, 'read', []);
  const row = openLineFile(transaction, path);
  const before = grew ? row : { size: 0, checksum: 0, count: 0 };
  // `split` gives views of the whole text, which sql.js reads at half the speed of copies.
  const texts = text === '' ? [] : structuredClone(text.replace(/\n$/, '').split('\n'));
  const unchanged = grew ? 0 : dropChangedLines(transaction, path, row.id, gain.bytes && texts);
  const lines = texts.map((text) => ({ text, ...readLine(path, text, transaction.events) }));
  addFoundLines(transaction, path, row.id, lines.slice(unchanged));
  reportBadLines(transaction, path, lines, before.count);

  // True when the bytes are the text itself and end a line, so that a line can simply follow.
  const plain = (text === '' || text.endsWith('\n')) && bytes.equals(Buffer.from(text));
  transaction.run(
    'UPDATE line_files SET stamp = ?, size = ?, checksum = ?, count = ?, plain = ? WHERE id = ?',
    [
      stamp,
      before.size + bytes.length,
      crc32(bytes, before.checksum),
      before.count + lines.length,
      Number(plain),
      row.id,
    ],
  );
}

export function hasOnlyGrown(row: LineFileRow | undefined, bytes: Buffer): boolean {
  if (!row) return true;
  if (!row.plain || bytes.length < row.size) return false;
  return crc32(bytes.subarray(0, row.size)) === row.checksum;
}

/**
 * Forgets the known lines from the first that differs on disk, and returns how many come before it.
 * Those that someone removed go to the trash, and recent ones are offered back unless the whole
 * file was deleted.
 */
function dropChangedLines(transaction: Transaction, path: string, file: number, lines?: string[]) {
  const { store, run, now } = transaction;
  const found = lines ?? [];
  const sql = 'SELECT id, text FROM lines WHERE file = ? AND pending = 0 ORDER BY id';
  const known = store.all<{ id: number; text: string }>(sql, [file]);
  const first = known.find(({ text }, index) => text !== found[index]);
  if (!first) return known.length;
  const remaining = new Set(found);
  const removed = known.filter(({ text }) => !remaining.has(text));
  const isOffered = ({ text }: { text: string }) => lines !== undefined && isRecent(text, now);
  const joined = (some: typeof removed) => some.map(({ text }) => `${text}\n`).join('');
  putInTrash(transaction, path, joined(removed.filter((line) => !isOffered(line))));
  putInTrash(transaction, path, joined(removed.filter(isOffered)), '');
  markChanged(transaction, file, first.id);
  run('DELETE FROM lines WHERE file = ? AND pending = 0 AND id >= ?', [file, first.id]);
  return known.indexOf(first);
}

/** Waiting lines stay last. One found on disk was appended just before a crash, and waits no more. */
function addFoundLines(transaction: Transaction, path: string, file: number, found: Line[]): void {
  const pending = pendingLines(transaction.store, file);
  const erased = new Set(pending.filter((line) => line.pending < 0).map((line) => line.text));
  const onDisk = new Set(pending.length > 0 ? found.map(({ text }) => text) : []);
  const waiting = pending.filter((line) => line.pending > 0 && !onDisk.has(line.text));
  if (pending.length > 0)
    transaction.run('DELETE FROM lines WHERE file = ? AND pending = 1', [file]);
  if (waiting.length + erased.size === 0) setProblems(transaction, path, 'write', []);
  const wanted = found.filter((line) => !erased.has(line.text));
  insertLines(transaction, path, wanted, 0);
  const again = waiting.map(({ text }) => ({ text, ...readLine(path, text) }));
  insertLines(transaction, path, again, 1);
}

function insertLines(transaction: Transaction, path: string, lines: Line[], pending: 0 | 1): void {
  if (lines.length === 0) return;
  const { store, run } = transaction;
  const { id } = openLineFile(transaction, path);
  const { last = 0 } =
    store.get<{ last: number }>('SELECT coalesce(max(id), 0) AS last FROM lines') ?? {};
  for (let start = 0; start < lines.length;) {
    const count = lines.length - start < ROWS_A_STATEMENT ? 1 : ROWS_A_STATEMENT;
    const values: SqlValue[] = [id, pending];
    for (const { text, event } of lines.slice(start, start + count)) {
      if (event) values.push(event.id, event.type, event.subject, event.at, event.day, text);
      else values.push(null, null, null, null, null, text);
    }
    run(count === 1 ? INSERT_ONE : INSERT_MANY, values);
    start += count;
  }
  if (lines.length < MANY_LINES) markChanged(transaction, id, last + 1);
  else markAllChanged(transaction, id, lines);
}

/** Looking up the twins of so many events takes longer than to call every month changed. */
function markAllChanged({ run }: Transaction, file: number, lines: Line[]): void {
  const months = new Map<string, [string, string]>();
  for (const { event } of lines) {
    if (event) months.set(event.type + event.day, [event.type, event.day.slice(0, 7)]);
  }
  for (const month of months.values())
    run("INSERT OR IGNORE INTO event_months VALUES (?, ?, '')", month);
  run('UPDATE event_months SET version = ?', [newVersion()]);
  run('UPDATE line_files SET version = ? WHERE id = ?', [newVersion(), file]);
}

/**
 * Gives new versions to a file, and to the months of its events from a line on. An event with the
 * same id may give way to one of them, and an undo cancels one, so their months change too.
 */
function markChanged({ store, run }: Transaction, file: number, fromLine: number): void {
  const sql = `SELECT DISTINCT other.type, substr(other.day, 1, 7) AS month
    FROM lines AS line CROSS JOIN lines AS other INDEXED BY lines_event
    ON other.event IN (line.event, iif(line.type = 'undo', line.subject, NULL))
    WHERE line.file = ? AND line.id >= ? AND line.event IS NOT NULL AND other.event IS NOT NULL`;
  for (const { type, month } of store.all<{ type: string; month: string }>(sql, [file, fromLine])) {
    run('INSERT OR REPLACE INTO event_months VALUES (?, ?, ?)', [type, month, newVersion()]);
  }
  run('UPDATE line_files SET version = ? WHERE id = ?', [newVersion(), file]);
}

function openLineFile({ store, run }: Transaction, path: string): LineFileRow {
  const known = lineFileRow(store, path);
  if (known) return known;
  const { id = 1 } =
    store.get<{ id: number }>('SELECT coalesce(max(id), 0) + 1 AS id FROM line_files') ?? {};
  run('INSERT INTO line_files VALUES (?, ?, NULL, ?, 0, 0, 0, 1)', [id, path, newVersion()]);
  return { id, stamp: null, size: 0, checksum: 0, count: 0, plain: 1 };
}

/** `lines` follow `skipped` others, whose problems stand. */
function reportBadLines(transaction: Transaction, path: string, lines: Line[], skipped: number) {
  const { store } = transaction;
  // Whether a session's line makes sense depends on the lines before it.
  const senseless = path.startsWith('events/') ? [] : readSessions(lineTexts(store, path)).problems;
  const earlier = skipped > 0 ? problemsOf(store, path, 'content') : [];
  const unreadable = lines.flatMap(({ text, problem: message }, index) =>
    message && text.trim() !== '' ? { line: skipped + index + 1, message } : [],
  );
  const byLine = new Map(
    [...senseless, ...earlier, ...unreadable].map((each) => [each.line, each]),
  );
  setProblems(
    transaction,
    path,
    'content',
    [...byLine.values()].sort((a, b) => a.line - b.line),
  );
}
