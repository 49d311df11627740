import fs from 'node:fs';
import { join } from 'node:path';
import { writeFileAtomically } from '../../disk/durable-file';
import { acquireLock } from '../../store/lock';
import type { Content } from './zip';
import { writeBackup } from './backup-file';

type Occasion = 'daily' | 'before-restore' | 'before-migration';

interface AutomaticBackup {
  file: string;
  occasion: Occasion;
  day: string;
  /** Tells the backups of one day apart. */
  mark: string;
}

const NAME = /^(daily|before-restore|before-migration)-(\d{4}-\d\d-\d\d)-(\w+)\.(?:zip|sqlite)$/;
const NEWEST_KEPT: Record<Occasion, number> = {
  daily: 7,
  'before-restore': 5,
  'before-migration': 3,
};
const MONTHS_KEPT = 6;

/** The latest day first. */
export function listBackups(storeDirectory: string): AutomaticBackup[] {
  const folder = backupFolder(storeDirectory);
  const backups = (fs.existsSync(folder) ? fs.readdirSync(folder) : []).flatMap((name) => {
    const [, occasion, day = '', mark = ''] = NAME.exec(name) ?? [];
    return occasion ? { file: join(folder, name), occasion: occasion as Occasion, day, mark } : [];
  });
  return backups.sort((a, b) => b.day.localeCompare(a.day) || b.mark.localeCompare(a.mark));
}

/** Saves an automatic backup, and only then removes those that it makes unnecessary. */
export async function keepBackup(
  storeDirectory: string,
  { occasion, day, mark }: Omit<AutomaticBackup, 'file'>,
  files: Map<string, Content>,
  signal?: AbortSignal,
): Promise<string> {
  const file = join(makeBackupFolder(storeDirectory), `${occasion}-${day}-${mark}.zip`);
  await writeBackup(file, files, signal);
  removeOutdated(storeDirectory, occasion, file);
  return file;
}

function removeOutdated(storeDirectory: string, occasion: Occasion, newest: string): void {
  const all = listBackups(storeDirectory).filter((backup) => backup.occasion === occasion);
  const firstOfMonth = new Map(all.map((backup) => [backup.day.slice(0, 7), backup]));
  const kept = [
    ...all.slice(0, NEWEST_KEPT[occasion]),
    ...(occasion === 'daily' ? [...firstOfMonth.values()].slice(0, MONTHS_KEPT) : []),
  ];
  for (const old of all) {
    // With a clock that was set back, the new backup looks like the oldest.
    if (!kept.includes(old) && old.file !== newest) fs.rmSync(old.file, { force: true });
  }
}

/** Keeps the database as it was, since a migration cannot be run backwards. */
export function backUpBeforeMigration(storeDirectory: string, snapshot: Uint8Array): void {
  const now = new Date();
  const name = `before-migration-${now.toISOString().slice(0, 10)}-${now.getTime()}.sqlite`;
  const file = join(makeBackupFolder(storeDirectory), name);
  writeFileAtomically(file, snapshot, { mode: 0o600 });
  removeOutdated(storeDirectory, 'before-migration', file);
}

/** Lets one process at a time work on the backups. It is taken before the store's lock. */
export async function withBackupLock<Result>(
  storeDirectory: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const folder = makeBackupFolder(storeDirectory);
  const release = await acquireLock(join(folder, 'lock'));
  try {
    const interrupted = fs.readdirSync(folder).filter((name) => name.endsWith('.tmp'));
    for (const name of interrupted) fs.rmSync(join(folder, name), { force: true });
    return await work();
  } finally {
    release();
  }
}

function backupFolder(storeDirectory: string): string {
  return join(storeDirectory, 'backups');
}

function makeBackupFolder(storeDirectory: string): string {
  fs.mkdirSync(backupFolder(storeDirectory), { recursive: true, mode: 0o700 });
  return backupFolder(storeDirectory);
}
