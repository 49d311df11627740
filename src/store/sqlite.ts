import { readFile } from 'node:fs/promises';
import initSqlJs, { type Database, type SqlJsStatic, type Statement } from 'sql.js';
import { assetPath } from '../disk/assets';
import type { SnapshotFile } from './snapshot-file';
import type { SqlValue } from './store';

export type SqlJs = SqlJsStatic;

const mostCachedStatements = 256;
const PIECE_BYTES = 1024 * 1024;

/** Loads the engine. `new sqlJs.Database()` is then an empty database in memory. */
export async function loadSqlJs(): Promise<SqlJs> {
  const wasm = await readFile(assetPath('sql-wasm.wasm'));
  return initSqlJs({ wasmBinary: new Uint8Array(wasm).buffer });
}

/** A database that prepares each SQL text once. It is in memory, or over a file that it then owns. */
export class Connection {
  private readonly database: Database;
  private readonly statements = new Map<string, Statement>();

  constructor(
    sqlJs: SqlJs,
    private readonly file?: SnapshotFile,
  ) {
    this.database = new sqlJs.Database(file && asTypedArray(file));
    try {
      this.configure();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** True once its file could not be read. Every call then throws. */
  get isBroken(): boolean {
    return this.file?.failure !== undefined;
  }

  rows<Row>(sql: string, parameters: SqlValue[] = [], limit = Infinity): Row[] {
    return this.checked(() => rowsOf<Row>(this.prepare(sql), parameters, limit));
  }

  run(sql: string, parameters: SqlValue[] = []): void {
    this.rows(sql, parameters);
  }

  runScript(sql: string): void {
    this.checked(() => this.database.exec(sql));
  }

  migrate(version: number, script: string): void {
    this.runScript(script);
    this.runScript(`PRAGMA user_version = ${version}`);
  }

  schemaVersion(): number {
    return this.rows<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0;
  }

  /** Runs `work` in a transaction, which is kept only if `work` returns true. */
  attempt(work: () => boolean): boolean {
    this.run('BEGIN');
    let kept = false;
    try {
      if (!work()) return false;
      this.run('COMMIT');
      kept = true;
      return true;
    } finally {
      if (!kept) this.rollBack();
    }
  }

  size(): number {
    const sql = 'SELECT page_count * page_size AS size FROM pragma_page_count, pragma_page_size';
    return this.rows<{ size: number }>(sql)[0]?.size ?? 0;
  }

  /** The bytes of an ordinary SQLite file. Costs time and memory in proportion to its size. */
  export(): Uint8Array {
    return this.checked(() => this.database.export());
  }

  /** The same in pieces, each valid until the next, which takes little memory if they are on disk. */
  pieces(): Iterable<Uint8Array> {
    const { file } = this;
    if (!file || !this.stillReads(file)) return [this.export()];
    const [size, buffer] = [this.size(), new Uint8Array(PIECE_BYTES)];
    const pieceAt = (start: number) =>
      this.checked(() => file.read(start, Math.min(start + PIECE_BYTES, size), buffer));
    return {
      *[Symbol.iterator]() {
        for (let start = 0; start < size; start += PIECE_BYTES) yield pieceAt(start);
      },
    };
  }

  close(): void {
    this.database.close();
    this.file?.close();
  }

  /** SQLite cannot tell that a read failed, so what it says counts only if none has. */
  private checked<Result>(work: () => Result): Result {
    let result: Result;
    try {
      result = work();
    } catch (error) {
      throw this.file?.failure ?? error;
    }
    if (this.file?.failure) throw this.file.failure;
    return result;
  }

  /** Once SQLite shortens its file, as a large rollback does, sql.js goes on with a copy. */
  private stillReads(file: SnapshotFile): boolean {
    const before = file.reads;
    this.runScript('PRAGMA shrink_memory; SELECT count(*) FROM sqlite_master');
    return file.reads > before;
  }

  private rollBack(): void {
    try {
      this.run('ROLLBACK');
    } catch {
      // After some errors SQLite has already rolled back by itself.
    }
  }

  private configure(): void {
    // Changes stay in memory and have one user, so SQLite's own locks and syncs buy nothing.
    this.runScript(`
      PRAGMA locking_mode = EXCLUSIVE;
      PRAGMA journal_mode = MEMORY;
      PRAGMA synchronous = OFF;
    `);
  }

  private prepare(sql: string): Statement {
    const cached = this.statements.get(sql);
    if (cached) return cached;
    if (this.statements.size >= mostCachedStatements) {
      for (const statement of this.statements.values()) statement.free();
      this.statements.clear();
    }
    const statement = this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

function rowsOf<Row>(statement: Statement, parameters: SqlValue[], limit: number): Row[] {
  try {
    statement.bind(parameters);
    const rows: Row[] = [];
    let columns: string[] | undefined;
    while (rows.length < limit && statement.step()) {
      columns ??= statement.getColumnNames();
      const values = statement.get();
      const row: Record<string, unknown> = {};
      columns.forEach((column, index) => (row[column] = values[index]));
      rows.push(row as Row);
    }
    return rows;
  } finally {
    statement.reset();
  }
}

/**
 * sql.js takes a database only as a typed array. Its file system calls `slice` on that once, and
 * then only `subarray` and `set` on the result, which it would replace if its `length` ran out.
 * That is not a public interface, so package.json pins the version and a test holds it to this.
 */
function asTypedArray(file: SnapshotFile): Uint8Array {
  const contents = {
    length: Infinity,
    subarray: (start: number, end: number) => file.read(start, end),
    set: (bytes: Uint8Array, start: number) => file.write(bytes, start),
  };
  return { ...contents, length: file.size, slice: () => contents } as unknown as Uint8Array;
}
