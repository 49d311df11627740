import { readFileSync } from 'node:fs';
import { writeFileAtomically } from '../disk/durable-file';
import { freeMemory } from './free-memory';
import { Journal } from './journal';
import { checksum, type Change, type JournalRecord, type Seal } from './record';
import { loadNewestSnapshot, reopenSnapshot, type Site } from './snapshot';
import type { Connection } from './sqlite';
import {
  createFolder,
  createJournal,
  journalPath,
  listFolder,
  removeOldGenerations,
  setAsidePath,
  writeSnapshot,
  type Listing,
} from './store-folder';

/**
 * One process's copy of the database: a snapshot, then a chain of journals, each sealed before the
 * next begins. A snapshot only shortens the chain, so no write ever waits for one or depends on it.
 */
export class Replica {
  connection: Connection;
  /** The schema that the content has. */
  version: number;
  /** The newest schema that any record named, even one that could not be replayed. */
  newestVersion: number;
  /** How many records of other processes have been applied. */
  replayed = 0;
  /** True from the finding of damage until a sound snapshot is written. */
  needsRepair: boolean;
  private generation: number;
  /** The generation of the snapshot that the connection holds open. */
  private base: number;
  private journal: Journal | undefined;
  /** The folder just after the journal was opened, kept until the journal's end is reached. */
  private listing: Listing | undefined;
  private loading = true;
  private reportedGeneration: number | undefined;
  /** The length of the current journal at which to consider a checkpoint. */
  private checkpointAt = 0;

  private constructor(private readonly site: Site) {
    const base = loadNewestSnapshot(site);
    this.connection = base.connection;
    this.generation = this.base = base.generation;
    this.needsRepair = base.fellBack;
    this.version = this.newestVersion = base.connection.schemaVersion();
  }

  static load(site: Site): Replica {
    for (;;) {
      const replica = new Replica(site);
      try {
        replica.enter(replica.generation);
        replica.loading = !replica.follow();
        if (replica.loading) continue;
        if (!replica.journal && replica.generation > 0) replica.reportDamage();
        return replica;
      } finally {
        if (replica.loading) replica.close();
      }
    }
  }

  get torn(): boolean {
    return this.journal?.torn ?? false;
  }

  get behind(): boolean {
    return this.listing !== undefined || this.journal?.status() !== 'unchanged';
  }

  /** Replays to the end of the chain. False if the files have moved on, and need a new load. */
  follow(): boolean {
    if (this.connection.isBroken) return false;
    while (this.behind) {
      const seal = this.replayToSeal();
      if (seal?.repair && !this.loading) return false;
      if (seal) {
        this.pass(seal);
        // The snapshot in use is about to be deleted, and takes up the disk until it is closed.
        if (!this.loading && this.listing && this.listing.base > this.base) return false;
        continue;
      }
      // A suspended process can bring an old journal's name back. A newer snapshot gives it away.
      if (this.listing && this.listing.base > this.generation) return false;
      const later = this.listing?.journals.findLast(
        (file) => file.generation > this.generation && file.size > 0,
      );
      if (later) {
        this.reportDamage();
        this.enter(later.generation);
        continue;
      }
      this.listing = undefined;
      if (this.journal && this.journal.status() !== 'lost') return true;
      return !this.replacedOnDisk();
    }
    return true;
  }

  /** Makes the files that a write needs. False if any were missing: follow them, then ask again. */
  ensureFiles(): boolean {
    if (this.journal && this.journal.status() !== 'lost') return true;
    const { directory } = this.site;
    const listing = listFolder(directory);
    if (this.replacedOnDisk()) return false;
    createFolder(directory);
    let { generation } = this;
    if (this.journal || (generation > 0 && listing.base !== generation)) {
      generation += 1;
      writeSnapshot(directory, generation, this.connection.pieces());
      this.site.notify(`Files in ${directory} were deleted while in use, and were written again.`);
    }
    createJournal(directory, generation);
    this.enter(generation);
    return false;
  }

  /**
   * Runs `work`, which changes the database and describes what it did, and journals that. False if
   * another writer took the sequence number, and then the database is as before.
   */
  commit(work: () => Change | undefined): boolean {
    let record: JournalRecord | undefined;
    const kept = this.connection.attempt(() => {
      const change = work();
      if (!change) return true;
      record = this.journal?.propose(change);
      return record !== undefined;
    });
    if (record) this.journal?.consume(record);
    if (record?.kind === 'migration') this.version = this.newestVersion = record.version;
    return kept;
  }

  /** True once a start would replay too much. After a true, the journal must grow as much again. */
  checkpointIsDue(): boolean {
    if (!this.journal || this.journal.length < this.checkpointAt) return false;
    const { snapshots, journals, base } = listFolder(this.site.directory);
    const allowed = journalAllowance(snapshots[0]?.size ?? 0);
    const sinceBase = journals.filter((file) => file.generation >= base);
    const room = allowed - sinceBase.reduce((sum, file) => sum + file.size, 0);
    this.checkpointAt = this.journal.length + (room > 0 ? room : allowed);
    return room <= 0;
  }

  /** Changed pages stay in memory until a checkpoint, so a long import must not wait for its end. */
  holdsTooMuch(): boolean {
    const length = this.journal?.length ?? 0;
    // Before its first snapshot the database is one array, which is copied whenever it grows.
    const megabytes = this.base === 0 ? 4 : 64;
    return length > megabytes * 1024 * 1024 && length > this.connection.size() / 3;
  }

  /** Seals the journal and writes the next snapshot. False if another writer came first. */
  checkpoint({ vacuum }: Pick<Seal, 'vacuum'>): boolean {
    const { directory } = this.site;
    const next = this.generation + 1;
    // Made first, so that whoever reads the seal finds the journal that follows it.
    createJournal(directory, next);
    const seal: Seal = { kind: 'seal', repair: this.needsRepair, vacuum };
    if (!this.journal?.propose(seal)) return false;
    this.pass(seal);
    const pieces = this.connection.pieces();
    // If the snapshot fails, the next writes must not each pay for another try.
    this.checkpointAt = journalAllowance(this.connection.size());
    this.needsRepair = false;
    // On the new snapshot, the pages that were changed need no longer be kept in memory.
    const reopened = reopenSnapshot(this.site, writeSnapshot(directory, next, pieces));
    this.connection.close();
    this.connection = reopened;
    this.base = next;
    if (Array.isArray(pieces)) freeMemory(pieces);
    removeOldGenerations(directory);
    return true;
  }

  close(): void {
    this.journal?.close();
    this.connection.close();
  }

  private pass(seal: Seal): void {
    if (seal.vacuum) this.connection.runScript('VACUUM');
    this.enter(this.generation + 1);
  }

  /** The order matters: the listing can only vouch for a journal that was opened before it. */
  private enter(generation: number): void {
    const journal = Journal.open(journalPath(this.site.directory, generation));
    try {
      this.listing = listFolder(this.site.directory);
    } catch (error) {
      journal?.close();
      throw error;
    }
    this.journal?.close();
    this.journal = journal;
    this.generation = generation;
    this.checkpointAt = 0;
  }

  /** With no usable journal here: whether the folder holds a store that others may be writing to. */
  private replacedOnDisk(): boolean {
    const { journals, base } = listFolder(this.site.directory);
    if (base > this.generation) return true;
    const has = (generation: number) => journals.some((file) => file.generation === generation);
    // While loading, the journals before this one are the ones that were just replayed.
    return has(this.generation) || (!this.loading && this.journal !== undefined && has(base));
  }

  private replayToSeal(): Seal | undefined {
    const { journal } = this;
    for (let record = journal?.peek(); journal && record; record = journal.peek()) {
      if (record.sequence > journal.sequence) this.reportDamage();
      if (record.kind === 'seal') return record;
      if (!this.replay(record)) this.reportDamage();
      journal.consume(record);
      this.replayed += 1;
    }
    return undefined;
  }

  private replay(change: Exclude<Change, Seal>): boolean {
    try {
      return this.connection.attempt(() => {
        if (change.kind === 'transaction') {
          for (const [text, ...parameters] of change.runs) {
            this.connection.run(change.sql[text] ?? '', parameters);
          }
          return true;
        }
        this.newestVersion = Math.max(this.newestVersion, change.version);
        if (change.version !== this.version + 1) return false;
        this.connection.migrate(change.version, change.script);
        this.version = change.version;
        return true;
      });
    } catch (error) {
      // The record is not at fault if the snapshot cannot be read.
      if (this.connection.isBroken) throw error;
      return false;
    }
  }

  /** Replay goes on past damage, as the later records hold more of the user's work than none do. */
  private reportDamage(): void {
    const { directory, notify } = this.site;
    const path = journalPath(directory, this.generation);
    if (this.reportedGeneration === this.generation) return;
    if (this.journal && this.journal.status() !== 'lost') {
      const bytes = readFileSync(path);
      const copy = setAsidePath(directory, path, checksum(bytes));
      writeFileAtomically(copy, bytes);
      notify(`Some changes in the store's journal could not be read. A copy is at ${copy}.`);
    } else {
      notify(`Part of the store is missing (${path}). Any changes in it are left out.`);
    }
    this.reportedGeneration = this.generation;
    this.needsRepair = true;
  }
}

/** Growing with the snapshot keeps the average cost of a write the same at every size. */
function journalAllowance(snapshotSize: number): number {
  return Math.max(512 * 1024, snapshotSize / 64);
}
