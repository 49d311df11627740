import { readdir, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { isForeign, outputFolderOf } from '../../core/coach/foreign';
import { UserError } from '../../calls/errors';
import { canParse, parsableOf } from '../../formats/code/parsable';
import type { CodeHit } from '../../library/triggers';
import type { Host } from '../host';
import type { Control } from '../task';
import { withMatcher } from './matcher';
import { sourcesIn } from './repository';
import { looksGenerated, readSource } from './sources';

const LARGEST_NAMED = 5_000_000;

type ScanHit = Pick<CodeHit, 'card' | 'trigger' | 'line' | 'signal'> & { file: string };

/** Every code-pattern match. Vendored and generated files are skipped unless they are named. */
export function scanPaths(
  host: Host,
  { paths, uses }: { paths: string[]; uses: boolean },
  control: Control,
) {
  return withMatcher(host, async (matcher) => {
    const result = { files: 0, lines: 0, hits: [] as ScanHit[], unread: [] as string[] };
    const files = new Set<string>();
    for (const path of paths)
      for (const file of await filesAt(path, result.unread)) files.add(file);
    for (const file of files) {
      control.signal.throwIfAborted();
      if (!canParse(file)) continue;
      const isNamed = paths.includes(file);
      const text = await readSource(file, isNamed ? LARGEST_NAMED : undefined);
      if (text === undefined) result.unread.push(file);
      if (text === undefined || (!isNamed && looksGenerated(text))) continue;
      result.files++;
      result.lines += text.trimEnd().split('\n').length;
      const code = parsableOf(file, text);
      for (const hit of code ? await matcher.matchCode(code.grammar, code.text) : []) {
        const { card, trigger, line, signal } = hit;
        if (uses || signal === 'mistake') result.hits.push({ card, trigger, file, line, signal });
      }
    }
    return result;
  });
}

async function filesAt(path: string, unread: string[]): Promise<string[]> {
  const found = await stat(path).catch(() => {
    throw new UserError(`${path} does not exist, or cannot be read.`);
  });
  return found.isDirectory() ? filesBelow(path, unread) : [path];
}

/** Symbolic links are not followed, so a loop of them does no harm. */
async function filesBelow(folder: string, unread: string[]): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => {
    unread.push(folder);
    return [];
  });
  const files: string[][] = [];
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name))) {
    if (isForeign(entry.name)) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory() && outputFolderOf(`${entry.name}/`)) {
      files.push((await sourcesIn(path)).filter((file) => !isForeign(relative(path, file))));
    } else if (entry.isDirectory()) files.push(await filesBelow(path, unread));
    else if (entry.isFile()) files.push([path]);
  }
  return files.flat();
}
