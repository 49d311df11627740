import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { assetPath } from '../disk/assets';
import type { Library, LibraryEntry } from '../core/context';
import { loadFolder, type FileProblem, type Loaded } from '../library/load';
import { unpackLibrary } from '../library/packed';

/** The built-in library and the trusted folders' `.etude/cards`, read when first needed. */
export interface Shelf extends Library {
  /** Rises with each reload. */
  readonly revision: number;
  /** Changes with any card, and with Etude's own code. */
  version(): string;
  problems(): FileProblem[];
  reload(): void;
}

export function openShelf(trustedFolders: () => string[]): Shelf {
  let builtIn: LibraryEntry[] | undefined;
  let loaded: (Loaded & { byId: Map<string, LibraryEntry> }) | undefined;
  let revision = 0;
  let version: string | undefined;

  function load() {
    builtIn ??= unpackLibrary(readFileSync(assetPath('library.jsonl')));
    const entries = [...builtIn];
    const problems: FileProblem[] = [];
    for (const folder of trustedFolders()) {
      const found = loadFolder(cardsIn(folder), 'workspace', entries);
      entries.push(...found.entries);
      problems.push(...found.problems);
    }
    return { entries, problems, byId: new Map(entries.map((entry) => [entry.item.id, entry])) };
  }

  /** Most workspaces have no cards, and then a start need not parse the library for this. */
  function ofWorkspace(): Loaded {
    if (!trustedFolders().some((folder) => existsSync(join(folder, '.etude'))))
      return { entries: [], problems: [] };
    const { entries, problems } = (loaded ??= load());
    return { entries: entries.filter(({ source }) => source === 'workspace'), problems };
  }

  function findVersion(): string {
    const build = readFileSync(assetPath('build.txt'), 'utf8');
    return [build, crc32(JSON.stringify(ofWorkspace().entries))].join();
  }

  return {
    items: () => (loaded ??= load()).entries,
    find: (id) => (loaded ??= load()).byId.get(id),
    version: () => (version ??= findVersion()),
    problems: () => ofWorkspace().problems,
    reload() {
      loaded = version = undefined;
      revision++;
    },
    get revision() {
      return revision;
    },
  };
}

function cardsIn(folder: string): string {
  return join(folder, '.etude', 'cards');
}
