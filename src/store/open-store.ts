import { join } from 'node:path';
import { messageOf, UserError } from '../calls/errors';
import { bestEffort } from '../disk/durable-file';
import { Follower } from './follower';
import { acquireLock } from './lock';
import type { Seal } from './record';
import { loadSqlJs, type SqlJs } from './sqlite';
import { createFolder, removeSetAsideFiles } from './store-folder';
import type { Run, Store, StoreOptions } from './store';
import { recordTransaction, type Recorded } from './transaction';

const mostAttempts = 100;

/** Opens the store in `options.directory`. It writes only to create, migrate or repair it. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const store = new SharedStore(await loadSqlJs(), options);
  try {
    await store.start();
    return store;
  } catch (error) {
    store.close();
    throw error;
  }
}

/** Adds writing to a follower: the lock, transactions, migrations and checkpoints. */
class SharedStore extends Follower implements Store {
  private queue: Promise<unknown> = Promise.resolve();
  private commits = 0;
  private ownSteps = 0;

  constructor(
    sqlJs: SqlJs,
    private readonly options: StoreOptions,
  ) {
    super(sqlJs, options.directory);
  }

  get readOnly(): boolean {
    return this.replica.newestVersion > this.options.migrations.length;
  }

  get step(): number {
    return this.revision + this.ownSteps;
  }

  async start(): Promise<void> {
    await this.reportInterruptedSave();
    const outdated = this.replica.version < this.options.migrations.length;
    if (!this.readOnly && (outdated || this.replica.needsRepair)) await this.withLock(() => {});
  }

  withLock<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => this.holdLock(work));
    this.queue = result.catch(() => undefined);
    return result;
  }

  transact<Result>(work: (run: Run) => Result): Result {
    const { change, result } = this.commit(work);
    if (change) {
      this.revision += 1;
      this.ownRevisions += 1;
    }
    return result;
  }

  transactQuietly(work: (run: Run) => void): void {
    this.commit(work);
  }

  snapshot(): Uint8Array {
    if (this.state === 'transacting')
      throw new Error('A snapshot cannot be taken in a transaction.');
    return this.connection.export();
  }

  compact(): void {
    // One generation is always kept behind the newest, so it takes two to push the past out.
    try {
      this.checkpoint({ vacuum: true });
    } catch {
      // It reads every block, and may be the first to find one damaged. That is repaired by now.
      this.checkpoint({ vacuum: true });
    }
    this.checkpoint({ vacuum: false });
    this.onDisk('save to', () => removeSetAsideFiles(this.directory));
  }

  private async holdLock<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    this.requireOpen();
    this.onDisk('save to', () => createFolder(this.directory));
    const release = await acquireLock(join(this.directory, 'lock'));
    try {
      this.setState('locked');
      this.bringUpToDate();
      const before = this.commits;
      const result = await work();
      if (this.commits !== before || this.replica.needsRepair) this.maintain();
      return result;
    } finally {
      this.setState('idle');
      release();
    }
  }

  private setState(state: 'idle' | 'locked'): void {
    if (this.state !== 'closed') this.state = state;
  }

  private bringUpToDate(): void {
    const { migrations, beforeMigration } = this.options;
    this.requireOpen();
    this.onDisk('read', () => this.follow(0));
    if (this.readOnly || this.replica.version === migrations.length) return;
    if (this.replica.version > 0) beforeMigration?.(this, this.snapshot());
    this.retry(() => {
      const version = this.replica.version + 1;
      const script = migrations[version - 1];
      if (script === undefined) return true;
      this.replica.commit(() => {
        this.connection.migrate(version, script);
        return { kind: 'migration', version, script };
      });
      this.revision += 1;
      return this.replica.version === migrations.length;
    }, migrations.length);
  }

  private commit<Result>(work: (run: Run) => Result): Recorded<Result> {
    let outcome!: Recorded<Result>;
    this.write(() => {
      this.state = 'transacting';
      this.ownSteps += 1;
      try {
        return this.replica.commit(() => {
          outcome = recordTransaction(this.connection, work, () => (this.ownSteps += 1));
          return outcome.change;
        });
      } finally {
        this.ownSteps += 1;
        this.setState('locked');
      }
    });
    if (outcome.change) this.commits += 1;
    if (this.replica.holdsTooMuch()) this.maintain();
    return outcome;
  }

  private write(attempt: () => boolean): void {
    if (this.state !== 'locked') {
      throw new Error(`A write must run directly inside withLock, but the store is ${this.state}.`);
    }
    this.bringUpToDate();
    this.retry(() => {
      if (!this.readOnly) return attempt();
      throw new UserError(
        'A newer version of Etude has updated the store. Reload the window, or update Etude, to make changes.',
        'newer-schema',
      );
    });
  }

  private retry(attempt: () => boolean, extraAttempts = 0): void {
    try {
      for (let count = 0; count < mostAttempts + extraAttempts; count += 1) {
        if (!this.onDisk('save to', () => this.replica.ensureFiles())) this.renewWatches();
        else if (attempt()) return;
        this.onDisk('read', () => this.follow(0));
      }
    } catch (error) {
      // A record that was written but not synced is on disk for all to read, so it counts here too.
      bestEffort(() => this.catchUp());
      throw error;
    }
    throw new UserError('Other Etude processes kept the store busy. Try again.', 'locked');
  }

  private checkpoint(seal: Pick<Seal, 'vacuum'>): void {
    this.write(() => this.onDisk('save to', () => this.replica.checkpoint(seal)));
  }

  /** The work is already saved, so a checkpoint that fails only makes the next start slower. */
  private maintain(): void {
    if (this.state === 'closed' || this.readOnly) return;
    try {
      if (this.replica.needsRepair || this.replica.checkpointIsDue())
        this.checkpoint({ vacuum: false });
    } catch (error) {
      this.notify(`Your changes are saved, but the store was not compacted. ${messageOf(error)}`);
    }
  }
}
