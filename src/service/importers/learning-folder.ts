import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import {
  mergeDocuments,
  mergeLines,
  type Incoming,
} from '../../core/setup/imports/learning-folder';
import { counted } from '../../formats/words/counted';
import { learningPlaceOf } from '../../formats/files/learning-file';
import type { FileProblem } from '../../library/load';
import { requireWithinLimit, walk } from '../../mirror/disk';
import { readLine } from '../../mirror/event-line';
import { isIgnored, requireTracked, trackingOf } from '../../mirror/paths';
import { problemsOf } from '../../mirror/transaction';
import type { Host } from '../host';
import type { Importer } from './importer';
import { attempt, isFolder, readSource } from './source';

interface Found {
  /** Its place in a learning folder. */
  path: string;
  file: string;
}

const FILES = ['profile.md', 'backlog.md', 'insights.md', 'knowledge.md', 'notebook.md'];
const FOLDERS = [
  'lessons/',
  'logs/',
  'reports/',
  'notes/',
  'cards/',
  'topics/',
  'vault/',
  'events/',
  'imports/',
];
/** The importers of slp topics and of learnings take these. */
const TAKEN_BY_OTHERS = /^topics\/[^/]+\/progress\/|^topics\/.+\/attempts\/|^vault\/learnings\//;
/** These go to other importers too, though a learning folder has no place for them. */
const READ_BY_OTHERS =
  /^topics\/[^/]+\/cards\/(cards\.json|reviews\.jsonl)$|^(learnings|errors|feature_requests)\.md$/i;
const MOST_SAMPLED = 20;

export const learningFolderImporter: Importer = {
  name: 'a learning folder or one of its files',

  recognise: (path) =>
    filesAt(path, [])
      .slice(0, MOST_SAMPLED)
      .some(({ file }) => placeOf(file) !== undefined),

  async run(host, source) {
    const problems: FileProblem[] = [];
    const read = filesAt(source, problems).flatMap((found) => readFound(found, problems) ?? []);
    const documents = read.filter(({ path }) => trackingOf(path) === 'document');
    const lineFiles = read
      .filter(({ path }) => trackingOf(path) === 'lines')
      .map((found) => ({ path: found.path, lines: soundLines(found, problems) }));

    const { outcomes, lineCounts } = await host.write((context) => ({
      lineCounts: lineFiles.map(({ path, lines }) => mergeLines(context, path, lines)),
      outcomes: mergeDocuments(context, documents),
    }));
    documents.forEach((document, index) => {
      const outcome = outcomes[index];
      if (outcome === 'imported') problems.push(...contentProblems(host, document));
      if (typeof outcome !== 'object') return;
      const message = `You have another version of this, which stays. This one is kept as ${outcome.asideAt}.`;
      problems.push({ file: document.file, line: 1, message });
    });
    const imported =
      outcomes.filter((outcome) => outcome === 'imported').length +
      lineCounts.filter(Boolean).length;
    const parts = imported > 0 ? [counted(imported, 'file')] : [];
    const leftBehind = isFolder(source) ? leftBehindIn(source) : [];
    return { imported, skipped: read.length - imported, problems, parts, leftBehind };
  },
};

function filesAt(source: string, problems: FileProblem[]): Found[] {
  if (!isFolder(source)) {
    const path = placeOf(source);
    return path ? [{ path, file: source }] : [];
  }
  return [...FILES, ...FOLDERS].flatMap((prefix) => {
    const { stamps, unlisted } = walk(source, prefix);
    for (const [folder, cause] of unlisted) {
      problems.push({ file: join(source, folder), line: 1, message: `Not imported: ${cause}` });
    }
    const paths = [...stamps.keys()].filter((path) => !TAKEN_BY_OTHERS.test(path)).sort();
    return paths.map((path) => ({ path, file: join(source, path) }));
  });
}

/** Such as images and an exercise's code. A folder that Etude does not know is named as a whole. */
function leftBehindIn(source: string): string[] {
  const everyFile = { skips: isIgnored, takes: (_path: string, isFile: () => boolean) => isFile() };
  const inside = FOLDERS.flatMap((prefix) => [...walk(source, prefix, everyFile).stamps.keys()]);
  const isKnown = (name: string) =>
    FILES.includes(name.replace(/\/$/, '')) || FOLDERS.includes(name);
  const beside = readdirSync(source, { withFileTypes: true })
    .map((entry) => (entry.isFile() ? entry.name : `${entry.name}/`))
    .filter((name) => !isIgnored(name) && !isKnown(name));
  return [...inside.filter((path) => !trackingOf(path)), ...beside]
    .filter((path) => !READ_BY_OTHERS.test(path))
    .sort();
}

function placeOf(file: string): string | undefined {
  return learningPlaceOf(readSource(file) ?? '', file.replaceAll(sep, '/'));
}

function readFound(found: Found, problems: FileProblem[]): (Found & Incoming) | undefined {
  const text = readSource(found.file, problems);
  if (text === undefined) return undefined;
  return attempt(found.file, problems, () => {
    const tracking = trackingOf(found.path) ?? 'document';
    requireTracked(found.path, tracking);
    requireWithinLimit(Buffer.byteLength(text), tracking);
    return { ...found, text };
  });
}

function soundLines({ path, file, text: whole }: Found & Incoming, problems: FileProblem[]) {
  return whole.split('\n').flatMap((text, index) => {
    if (text.trim() === '') return [];
    const { event, problem } = readLine(path, text);
    if (!problem) return { text, event: event?.id };
    const message = 'This line cannot be read, and was left out.';
    problems.push({ file, line: index + 1, message });
    return [];
  });
}

/** What the mirror could not read in a file that was copied as it is. */
function contentProblems(host: Host, { path, file, text }: Found & Incoming): FileProblem[] {
  if (host.read(({ documents }) => documents.read(path)) !== text) return [];
  return problemsOf(host.store, path, 'content').map((problem) => ({ file, ...problem }));
}
