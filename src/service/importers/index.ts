import { accessSync, constants, statSync } from 'node:fs';
import { codeOf, UserError } from '../../calls/errors';
import { counted } from '../../formats/words/counted';
import type { FileProblem } from '../../library/load';
import { causeOf } from '../../mirror/disk';
import { LABEL } from '../backups/backup-file';
import type { Host } from '../host';
import { readZip } from '../backups/zip';
import { closedLoopImporter } from './closed-loop';
import { devcoachImporter } from './devcoach';
import type { Importer, ImportResult } from './importer';
import { learningFolderImporter } from './learning-folder';
import { learningsImporter } from './learnings';
import { slpImporter } from './slp';
import { isFolder, isZip, readSource } from './source';

const MOST_NAMED = 3;

const importers: Importer[] = [
  devcoachImporter,
  learningFolderImporter,
  slpImporter,
  learningsImporter,
  closedLoopImporter,
];

/** Runs every importer that knows the path, since one folder may hold several formats. */
export async function importPath(host: Host, path: string, signal: AbortSignal) {
  await requireImportable(path);
  const matching: Importer[] = [];
  for (const importer of importers) if (await importer.recognise(path)) matching.push(importer);
  if (matching.length === 0) throw new UserError(refusalOf(path), 'unknown-format');
  const results: ImportResult[] = [];
  const parts: string[] = [];
  for (const importer of matching) {
    signal.throwIfAborted();
    const result = await importer.run(host, path);
    results.push(result);
    if (result.parts) parts.push(...result.parts);
    else if (result.imported > 0)
      parts.push(`${counted(result.imported, 'item')} (${importer.name})`);
  }
  const total = {
    imported: results.reduce((sum, { imported }) => sum + imported, 0),
    skipped: results.reduce((sum, { skipped }) => sum + skipped, 0),
    problems: results.flatMap(({ problems }) => problems),
    leftBehind: results.flatMap(({ leftBehind = [] }) => leftBehind),
  };
  const formats = matching.map(({ name }) => name);
  return { ...total, formats, summary: summaryOf({ ...total, parts }) };
}

async function requireImportable(path: string): Promise<void> {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such file or folder' : causeOf(error);
    throw new UserError(`${path} cannot be read: ${cause}.`);
  }
  if (!isFolder(path) && !statSync(path).isFile())
    throw new UserError(`${path} is not a file or a folder.`);
  if (isZip(path) && (await readZip(path, (name) => name === LABEL)).size > 0) {
    const message = `${path} is a backup of Etude itself. Use "etude restore", or Restore under "Etude: More" in the editor.`;
    throw new UserError(message, 'own-backup');
  }
}

function refusalOf(path: string): string {
  const problems: FileProblem[] = [];
  if (!isFolder(path) && !isZip(path)) readSource(path, problems);
  const cause = problems.map(({ message }) => ` ${message.replace(/\.?$/, '.')}`).join('');
  const known = importers.map(({ name }) => name).join('; ');
  return `${path} is in no format that Etude knows.${cause} Etude imports: ${known}.`;
}

function summaryOf({ skipped, problems, parts, leftBehind }: Required<ImportResult>): string {
  const more = leftBehind.length - MOST_NAMED;
  const named = [...leftBehind.slice(0, MOST_NAMED), ...(more > 0 ? [`${more} more`] : [])];
  const listed = (items: string[]) => new Intl.ListFormat('en-GB').format(items);
  return [
    parts.length > 0 ? `Imported ${listed(parts)}.` : 'Nothing was added.',
    skipped > 0 && `Skipped ${counted(skipped, 'item')} that you already have.`,
    named.length > 0 && `Not copied, since Etude does not keep such files: ${listed(named)}.`,
    problems.length > 0 && `Found ${counted(problems.length, 'problem')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
