import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { importBackup, type DevcoachBackup } from '../../core/setup/imports/devcoach';
import { UserError } from '../../calls/errors';
import { counted } from '../../formats/words/counted';
import {
  DEVCOACH_FILES,
  devcoachFileOf,
  readDevcoachKnowledge,
  readDevcoachLessons,
  readDevcoachSettings,
} from '../../formats/exchange/devcoach';
import type { Parsed } from '../../formats/files/parsed';
import type { FileProblem } from '../../library/load';
import { readBytes, requireWithinLimit, requireText } from '../../mirror/disk';
import { readZip, type Archive } from '../backups/zip';
import type { Importer } from './importer';
import { attempt, isFolder, isZip, readSource } from './source';

const KNOWN: string[] = Object.values(DEVCOACH_FILES);
/** As base64, such a file still fits in a document. */
const LARGEST_KEPT_MEGABYTES = 3;
/** A folder with more files than this is not just an unpacked backup. */
const MOST_UNPACKED = 20;

/** Takes the zip, the folder that it was unpacked to, or one of its JSON files. */
export const devcoachImporter: Importer = {
  name: 'a devcoach backup',

  async recognise(path) {
    if (isZip(path))
      return [...(await unzip(path))].some(([name, bytes]) => isDevcoachs(name, bytes.toString()));
    if (!isFolder(path)) return devcoachNameOf(path) !== undefined;
    return KNOWN.some(
      (name) => existsSync(join(path, name)) && devcoachNameOf(join(path, name)) === name,
    );
  },

  async run(host, path) {
    const problems: FileProblem[] = [];
    const backup = await readBackup(path, problems);
    const { limits, ...added } = await host.write((context) => importBackup(context, backup));
    const count = (list: boolean[]) => list.filter(Boolean).length;
    const all = Object.values(added).flat();
    const parts = [
      count(added.cards) > 0 && counted(count(added.cards), 'card'),
      count(added.topics) > 0 && counted(count(added.topics), 'topic'),
      count(added.notebook) > 0 && 'the notebook',
      count(added.others) > 0 && counted(count(added.others), 'other file'),
      limits &&
        `a limit of ${counted(limits.maxPerDay, 'card')} a day (${limits.minGapMinutes} minutes apart)`,
    ].filter((part) => typeof part === 'string');
    return { imported: count(all), skipped: all.length - count(all), problems, parts };
  },
};

/** Many programs have a settings.json, so that name alone says nothing. */
function isDevcoachs(name: string, text: string): boolean {
  return name === DEVCOACH_FILES.settings ? devcoachFileOf(text) === name : KNOWN.includes(name);
}

function devcoachNameOf(file: string): string | undefined {
  const text = readSource(file);
  if (text === undefined) return undefined;
  return devcoachFileOf(text) ?? (isDevcoachs(basename(file), text) ? basename(file) : undefined);
}

/** Zipping an unpacked backup again puts its files in a folder. */
async function unzip(path: string): Promise<Archive> {
  const files = [...(await readZip(path))];
  const folder = /^[^/]+\//.exec(files[0]?.[0] ?? '')?.[0] ?? '';
  const cut = files.every(([name]) => name.startsWith(folder)) ? folder.length : 0;
  return new Map(files.map(([name, bytes]) => [name.slice(cut), bytes]));
}

async function filesAt(path: string, problems: FileProblem[]): Promise<Archive> {
  if (isZip(path)) return unzip(path);
  const entryOf = (name: string, file: string): [string, Buffer][] => {
    const found = attempt(file, problems, () => readBytes(file, 'lines'));
    return found ? [[name, found.bytes]] : [];
  };
  if (!isFolder(path)) return new Map(entryOf(devcoachNameOf(path) ?? '', path));
  const names = readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map(({ name }) => name);
  const wanted = names.length > MOST_UNPACKED ? KNOWN : names;
  return new Map(wanted.flatMap((name) => entryOf(name, join(path, name))));
}

async function readBackup(path: string, problems: FileProblem[]): Promise<DevcoachBackup> {
  const files = await filesAt(path, problems);
  const fileOf = (name: string) => (isZip(path) || isFolder(path) ? join(path, name) : path);
  function read<Value>(name: string, parse: (text: string) => Parsed<Value>): Value | undefined {
    const [bytes, file] = [files.get(name), fileOf(name)];
    const parsed = bytes && attempt(file, problems, () => parse(requireText(bytes)));
    for (const problem of parsed?.problems ?? []) problems.push({ file, ...problem });
    return parsed?.value;
  }
  const keep = (name: string, bytes: Buffer) => {
    if (bytes.length <= LARGEST_KEPT_MEGABYTES * 1024 * 1024)
      return { name, base64: bytes.toString('base64') };
    throw new UserError(
      `it is over the limit of ${LARGEST_KEPT_MEGABYTES} MB for a file that Etude only keeps`,
    );
  };
  return {
    settings: read(DEVCOACH_FILES.settings, readDevcoachSettings),
    knowledge: read(DEVCOACH_FILES.knowledge, readDevcoachKnowledge),
    lessons: read(DEVCOACH_FILES.lessons, readDevcoachLessons),
    notebook: read(DEVCOACH_FILES.notebook, (value) => {
      requireWithinLimit(Buffer.byteLength(value), 'document');
      return { value, problems: [] };
    }),
    others: [...files]
      .filter(([name]) => !KNOWN.includes(name))
      .flatMap(([name, bytes]) => attempt(fileOf(name), problems, () => keep(name, bytes)) ?? []),
  };
}
