import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { codeOf, messageOf, UserError } from '../../calls/errors';
import { encodeLike } from '../../formats/files/encoding';
import type { Parsed } from '../../formats/files/parsed';
import type { FileProblem } from '../../library/load';
import {
  causeOf,
  ChangedMeanwhile,
  readBytes,
  replaceFile,
  requireText,
  stampAt,
  type FileBytes,
} from '../../mirror/disk';

/** A file outside the learning folder, as it was when it was read. */
export interface OutsideFile {
  file: string;
  /** Empty when there is no file. */
  text: string;
  found?: FileBytes;
}

export interface ParsedFile<Item> extends OutsideFile {
  stamp?: string;
  items: Item[];
  problems: FileProblem[];
}

export function readOutside(file: string): OutsideFile {
  try {
    const found = readBytes(file, 'document');
    return { file, found, text: found ? requireText(found.bytes) : '' };
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${causeOf(error)}.`);
  }
}

/** A file that cannot be read has no items, and the cause is its one problem. */
export function parseOutside<Item>(
  file: string,
  parse: (text: string) => Parsed<Item[]>,
): ParsedFile<Item> {
  const stamp = stampAt(file);
  try {
    const read = readOutside(file);
    const parsed = parse(read.text);
    const problems = parsed.problems.map((problem) => ({ file, ...problem }));
    return { ...read, stamp: read.found?.stamp, items: parsed.value, problems };
  } catch (error) {
    const problems = [{ file, line: 1, message: messageOf(error) }];
    return { file, text: '', stamp, items: [], problems };
  }
}

/** Atomic, with the file's own line ends, and only if it is still as it was read. */
export function writeOutside({ file, found }: OutsideFile, text: string): void {
  try {
    replaceFile(file, encodeLike(found?.bytes, text), found);
  } catch (error) {
    const cause =
      error instanceof ChangedMeanwhile ? 'another program has just changed it' : causeOf(error);
    throw new UserError(`${file} was not written: ${cause}.`);
  }
}

export function requireSaved(file: string, unsaved: readonly string[]): void {
  // On Windows the editor writes a drive letter in lower case, which `relative` allows for.
  if (unsaved.some((each) => relative(each, file) === ''))
    throw new UserError(`${file} has unsaved changes. Save it first.`);
}

/** The absolute paths in a folder whose names match, sorted. None if it is not a folder. */
export function filesIn(folder: string, name: RegExp): string[] {
  try {
    const entries = readdirSync(folder).filter(
      (entry) => !entry.startsWith('.') && name.test(entry),
    );
    return entries.sort().map((entry) => join(folder, entry));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return [];
    throw new UserError(`${folder} cannot be read: ${causeOf(error)}.`);
  }
}
