import { realpathSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { captureKind, VAULT } from '../../core/captures/records';
import type { Context, Documents, RecordFilter } from '../../core/context';
import type { IndexEntry, Indexed } from '../../core/document-kind';
import { isDisabledAt } from '../../core/projects';
import type { Capture } from '../../formats/captures/capture';
import type { FileProblem } from '../../library/load';
import { stampAt } from '../../mirror/disk';
import type { Host } from '../host';
import { filesIn, parseOutside, requireSaved, writeOutside, type ParsedFile } from './files';

export const CAPTURE_FILE = /^(?:LRN|ERR|FEAT)-.+\.md$/i;

type VaultFile = ParsedFile<IndexEntry<Capture>>;

const createCache = () => ({ files: new Map<string, VaultFile>() });

/** Runs a query that also sees the captures in the workspace's own vaults, by absolute path. */
export function readWithWorkspace<Result>(host: Host, work: (context: Context) => Result): Result {
  return host.read((context) => work(overlay(context, vaultFiles(host, context), new Map())));
}

/** Runs a command that may also change them. Those files are written once it has been committed. */
export async function writeWithWorkspace<Result>(
  host: Host,
  unsaved: readonly string[],
  work: (context: Context) => Result,
): Promise<Result> {
  const { result, files, changes } = await host.write((context) => {
    const files = vaultFiles(host, context);
    const changes = new Map<string, string>();
    const result = work(overlay(context, files, changes));
    for (const file of changes.keys()) requireSaved(file, unsaved);
    return { result, files, changes };
  });
  for (const [file, text] of changes) writeOutside(files.get(file) ?? { file, text: '' }, text);
  return result;
}

export function hasCaptures(host: Host): boolean {
  return host.read(
    (context) => vaultFiles(host, context).size > 0 || context.documents.list(VAULT).length > 0,
  );
}

export function workspaceProblems(host: Host): FileProblem[] {
  const files = host.read((context) => vaultFiles(host, context));
  return [...files.values()].flatMap(({ problems }) => problems);
}

export function activeFolders(host: Host, context: Context): string[] {
  return host.options.trustedFolders.filter((folder) => !isDisabledAt(context, folder));
}

function vaultFiles(host: Host, context: Context): Map<string, VaultFile> {
  const cache = host.shared(createCache);
  const paths = activeFolders(host, context).flatMap((folder) => {
    const found = filesIn(join(folder, VAULT), CAPTURE_FILE);
    return found.length > 0 && isLearningFolder(host, folder) ? [] : found;
  });
  const current = (file: string) => {
    const known = cache.files.get(file);
    if (known && known.stamp === stampAt(file)) return known;
    return parseOutside(file, (text) => captureKind.index(text, basename(file)));
  };
  cache.files = new Map(paths.map((file) => [file, current(file)]));
  return cache.files;
}

function isLearningFolder({ options }: Host, folder: string): boolean {
  const own = join(options.learningFolder, VAULT);
  return stampAt(own) !== undefined && realpathSync(own) === realpathSync(join(folder, VAULT));
}

/** A context whose documents include `files`. What is written to them is kept in `changes`. */
function overlay(
  context: Context,
  files: Map<string, VaultFile>,
  changes: Map<string, string>,
): Context {
  if (files.size === 0) return context;
  const { documents: own } = context;
  const newest = new Map<string, Pick<VaultFile, 'text' | 'items'>>(files);
  const outside = (filter: RecordFilter): Indexed<unknown>[] =>
    [...newest]
      .filter(([path]) => (filter.path ?? path) === path)
      .flatMap(([path, { items }]) =>
        items.filter((entry) => matches(entry, filter)).map(({ value }) => ({ path, value })),
      );
  const documents: Documents = {
    ...own,
    read: (path) => (isAbsolute(path) ? newest.get(path)?.text : own.read(path)),
    write(path, text) {
      if (!isAbsolute(path)) return own.write(path, text);
      if (text === newest.get(path)?.text) return;
      changes.set(path, text);
      newest.set(path, { text, items: captureKind.index(text, path).value });
    },
    list(prefix) {
      if (!isAbsolute(prefix)) return own.list(prefix);
      return [...newest.keys()].filter((path) => path.startsWith(prefix));
    },
    records(kind, filter = {}) {
      const stored = isAbsolute(filter.path ?? '') ? [] : own.records(kind, filter);
      if (kind.name !== captureKind.name) return stored;
      return [...stored, ...(outside(filter) as typeof stored)];
    },
  };
  // Spreading the context would read its `device`, which throws in a query.
  return Object.create(context, { documents: { value: documents } }) as Context;
}

function matches({ key, topic, day = '' }: IndexEntry<Capture>, filter: RecordFilter): boolean {
  const isInRange = day >= (filter.fromDay ?? day) && day <= (filter.toDay ?? day);
  return isInRange && (filter.key ?? key) === key && (filter.topic ?? topic) === topic;
}
