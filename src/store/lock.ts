import { mkdirSync, rmdirSync, statSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, UserError } from '../calls/errors';
import { explainDiskFailure } from './disk-failure';
import { bestEffort } from '../disk/durable-file';

const staleMilliseconds = 5000;
const longestWaitMilliseconds = 60_000;

/**
 * Waits for the lock at `lockPath`, whose folder must exist, and returns the function that
 * releases it. A holder that is dead or suspended loses the lock after five seconds without being
 * told, so the lock reduces contention but does not prove that there is only one holder.
 */
export async function acquireLock(lockPath: string): Promise<() => void> {
  const deadline = performance.now() + longestWaitMilliseconds;
  do {
    const release = await tryLock(lockPath);
    // A lock that cannot be removed goes stale, which is no reason to fail the work done under it.
    if (release) return () => bestEffort(release);
    await sleep(2 + Math.random() * 8);
  } while (performance.now() < deadline);
  throw new UserError(
    `Another Etude process has held ${lockPath} for a minute. Try again when it has finished.`,
    'locked',
  );
}

async function tryLock(lockPath: string): Promise<(() => void) | undefined> {
  // Most starts only read.
  const { lockSync } = await import('proper-lockfile');
  try {
    return lockSync(lockPath, {
      lockfilePath: lockPath,
      realpath: false,
      stale: staleMilliseconds,
      onCompromised: () => undefined,
      fs: { mkdirSync, rmdirSync, utimesSync, statSync: statLock },
    });
  } catch (error) {
    const code = codeOf(error);
    // Windows refuses to make a folder while the last one of that name is still being removed.
    if (code === 'ELOCKED' || (code === 'EPERM' && process.platform === 'win32')) return undefined;
    throw explainDiskFailure(error, `take the lock ${lockPath}`);
  }
}

/** A lock left before the clock was set back would otherwise look fresh until the clock caught up. */
function statLock(path: string): { mtime: Date } {
  const { mtime } = statSync(path);
  return { mtime: mtime.getTime() > Date.now() + staleMilliseconds ? new Date(0) : mtime };
}
