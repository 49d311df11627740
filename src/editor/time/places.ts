import { homedir } from 'node:os';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { realPathOf } from '../../disk/locations';
import type { Whereabouts } from './detector';

/** Each folder as it was given and as it really is: an editor may show either path. */
export interface Places {
  notes: string[];
  project: string[];
}

export function placesOf(learningFolder: string, projectPath: string | undefined): Places {
  const project = projectPath?.replace(/^~(?=$|[/\\])/, () => homedir());
  return {
    notes: spellings(learningFolder),
    project: project !== undefined && isAbsolute(project) ? spellings(project) : [],
  };
}

/** Files elsewhere are not named, since they have nothing to do with a lesson. */
export function whereIs(places: Places, path: string): Pick<Whereabouts, 'place' | 'file'> {
  const inProject = inside(places.project, path);
  const inNotes = inside(places.notes, path);
  // When one folder holds the other, the nearer one decides.
  if (inNotes !== undefined && inNotes.length < (inProject?.length ?? Infinity)) {
    return { place: 'notes', file: inNotes };
  }
  return inProject === undefined ? { place: 'elsewhere' } : { place: 'project', file: inProject };
}

function inside(folders: string[], path: string): string | undefined {
  return folders
    .map((folder) => relative(folder, path))
    .find((inner) => inner.split(sep)[0] !== '..' && !isAbsolute(inner))
    ?.replaceAll(sep, '/');
}

function spellings(folder: string): string[] {
  return [resolve(folder), realPathOf(folder)];
}
