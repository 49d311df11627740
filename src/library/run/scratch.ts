import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UserError } from '../../calls/errors';
import { isSafeFileName } from '../../formats/library/file-name';
import type { ExerciseFile } from '../../formats/library/types';
import type { RunResult } from './process';

/** Lends an empty folder, and removes it afterwards. */
export async function withScratch<Result>(use: (folder: string) => Promise<Result>) {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'etude-run-')));
  try {
    return await use(folder);
  } finally {
    // A folder that the code made unremovable must not cost the user their result.
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
}

/**
 * Runs something beside a fresh copy of the files, and hides that place from its errors. The code
 * runs in `work`, and `outer` holds what it should not see there.
 */
export function inScratch(
  files: ExerciseFile[],
  run: (folders: { outer: string; work: string }) => Promise<RunResult>,
): Promise<RunResult> {
  return withScratch(async (outer) => {
    const work = join(outer, 'work');
    await writeFiles(work, files);
    const result = await run({ outer, work });
    return { ...result, stderr: withoutFolder(withoutFolder(result.stderr, work), outer) };
  });
}

export async function writeFiles(folder: string, files: ExerciseFile[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { name, text } of files) {
    requireSafeName(name);
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text, { mode: 0o755 });
  }
}

export function requireSafeName(name: string): void {
  if (!isSafeFileName(name)) {
    throw new UserError(`The file name "${name}" is not inside the exercise's folder.`);
  }
}

export function withoutFolder(text: string, folder: string): string {
  return text
    .replaceAll(`${pathToFileURL(folder).href}/`, '')
    .replaceAll(folder + sep, '')
    .replaceAll(folder, '.');
}
