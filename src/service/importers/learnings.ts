import { basename, dirname, join, sep } from 'node:path';
import { importCaptures, type Incoming } from '../../core/captures/importing';
import { VAULT } from '../../core/captures/records';
import { kindOfId, readCapture, type CaptureDraft } from '../../formats/captures/capture';
import { readEntries } from '../../formats/captures/entries';
import { headerGetters, readHeader } from '../../formats/header/header';
import type { Parsed } from '../../formats/files/parsed';
import { removeSecrets } from '../../formats/secrets';
import type { FileProblem } from '../../library/load';
import { filesIn, parseOutside } from '../captures/files';
import { CAPTURE_FILE } from '../captures/workspace';
import { describeProject } from '../git';
import { originOf, type Importer } from './importer';

const USUAL_NAME = /^(?:LEARNINGS|ERRORS|FEATURE_REQUESTS)\.md$/i;

/** Files of many entries, captures in the vault's own form, and the folders that hold either. */
export const learningsImporter: Importer = {
  name: 'learnings',

  recognise: (path) =>
    sourcesAt(path).some(
      (file) => USUAL_NAME.test(basename(file)) || readSource(file).items.length > 0,
    ),

  async run(host, path) {
    const { entries, problems } = readLearnings(path);
    const owned = await withIdentity(entries, path);
    const imported = await host.write((context) => importCaptures(context, owned));
    return { imported, skipped: entries.length - imported, problems };
  },
};

export function readLearnings(path: string): { entries: Incoming[]; problems: FileProblem[] } {
  const sources = sourcesAt(path).map(readSource);
  return {
    entries: sources.flatMap(({ items }) => items),
    problems: sources.flatMap(({ problems }) => problems),
  };
}

function sourcesAt(path: string): string[] {
  const inside = [join(path, '.learnings'), join(path, VAULT), join(path, 'learnings')].flatMap(
    (folder) => filesIn(folder, /\.md$/i),
  );
  if (inside.length > 0) return inside;
  const files = filesIn(path, /\.md$/i);
  return files.length > 0 ? files : /\.(?:md|markdown|txt)$/i.test(path) ? [path] : [];
}

function readSource(file: string) {
  return parseOutside(file, (text) => entriesIn(file, removeSecrets(text)));
}

function entriesIn(file: string, text: string): Parsed<Incoming[]> {
  const [name, project] = [basename(file), projectOf(file)];
  const header = readHeader(text);
  const isCapture =
    kindOfId(headerGetters(header).text('id') ?? '') ||
    (CAPTURE_FILE.test(name) && header.value.bodyLine > 1);
  if (isCapture) return readVaultFile(text, name, project);

  const { value, problems } = readEntries(text, name);
  const counts = new Map<string, number>();
  const entries = value
    .filter((draft) => isEntryOf(file, draft))
    .map((draft) => {
      const identity = originOf(project, draft.id, draft.logged, draft.title);
      counts.set(identity, (counts.get(identity) ?? 0) + 1);
      return { ...draft, project, source: name, origin: originOf(identity, counts.get(identity)) };
    });
  return { value: entries, problems: entries.length > 0 || isLog(file) ? problems : [] };
}

/** Manuals and changelogs have headings too, so an entry needs a full id or a telling file name. */
function isEntryOf(file: string, { id, logged }: CaptureDraft): boolean {
  if (isLog(file) || kindOfId(id ?? '')) return true;
  return /learn|error|feature/i.test(basename(file)) && (id ?? logged) !== undefined;
}

function isLog(file: string): boolean {
  const isInLearnings = basename(dirname(file)) === '.learnings';
  return USUAL_NAME.test(basename(file)) || (isInLearnings && !/^readme/i.test(basename(file)));
}

function readVaultFile(text: string, name: string, folder: string): Parsed<Incoming[]> {
  const { value: capture, problems } = readCapture(text, name);
  // A header that is not YAML, such as `---toml`, cannot be read or given a new id.
  if (!capture || /^---\w/.test(text)) return { value: [], problems };
  const { project = folder, id, logged, title } = capture;
  const origin = capture.origin ?? originOf(project, id, logged, title);
  return { value: [{ ...capture, origin, text, sections: {} }], problems };
}

/** The entries that are named after the folder they were found in belong to its repository. */
async function withIdentity(entries: Incoming[], path: string): Promise<Incoming[]> {
  const [file = path] = sourcesAt(path);
  const { platform, projectId, projectRoot } = await describeProject(dirname(file));
  const isOwn = (entry: Incoming) => !entry.projectId && entry.project === projectOf(file);
  return entries.map((entry) =>
    platform && isOwn(entry) ? { ...entry, projectId, projectRoot } : entry,
  );
}

function projectOf(file: string): string {
  const folders = dirname(file).split(sep);
  return folders.findLast((name) => !/^(?:\.?learnings|vault)$/i.test(name)) || 'imported';
}
