import { renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import type { Findings } from '../../core/secrets/captured';
import { UserError } from '../../calls/errors';
import { PROMOTED_LINE } from '../../formats/captures/promotion';
import { removeSecrets, valueRemover } from '../../formats/secrets';
import { stampAt } from '../../mirror/disk';
import { readOutside, requireSaved, writeOutside, type OutsideFile } from '../captures/files';
import type { Host } from '../host';

export interface Promoted {
  /** `moveTo` is the new folder of a skill that was named after a secret. */
  changes: { file: OutsideFile; cleaned: string; moveTo?: string }[];
  /** Why each file that could not be looked at could not. */
  unread: string[];
}

/** The rules and skills made from captures that hold a secret. Other lines of their files stay. */
export function findPromoted({ options }: Host, { values, folders, skills }: Findings): Promoted {
  const withoutValues = valueRemover([...values]);
  const clean = (text: string) => withoutValues(removeSecrets(text));
  const ranIn = [...folders].filter((folder) => isAbsolute(folder)).flatMap(withParents);
  const projects = [...new Set([...options.trustedFolders, ...ranIn])];
  const promoted: Promoted = { changes: [], unread: [] };
  const look = (path: string, change: (text: string) => string, moveTo?: string) => {
    if (stampAt(path) === undefined) return;
    try {
      const file = readOutside(path);
      const cleaned = change(file.text);
      if (cleaned !== file.text) promoted.changes.push({ file, cleaned, moveTo });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      promoted.unread.push(error.message);
    }
  };

  const rules = new Set([
    ...projects.flatMap((folder) => [join(folder, 'CLAUDE.md'), join(folder, 'CLAUDE.local.md')]),
    join(homedir(), '.claude', 'CLAUDE.md'),
  ]);
  for (const path of rules) look(path, (text) => text.replace(PROMOTED_LINE, clean));
  for (const folder of new Set([...projects, homedir()])) {
    for (const [name, cleanName] of skills) {
      if (!/^[\w-]+$/.test(name)) continue;
      const folderOf = (skill: string) => join(folder, '.claude', 'skills', skill);
      const moveTo = stampAt(folderOf(cleanName)) === undefined ? folderOf(cleanName) : undefined;
      const cleanSkill = (text: string) => clean(text).replaceAll(name, cleanName);
      look(join(folderOf(name), 'SKILL.md'), cleanSkill, moveTo);
    }
  }
  return promoted;
}

/** Changes none of the files while one of them has unsaved changes. */
export function cleanPromoted({ changes }: Promoted, unsaved: readonly string[]): void {
  for (const { file } of changes) requireSaved(file.file, unsaved);
  for (const { file, cleaned, moveTo } of changes) {
    writeOutside(file, cleaned);
    if (moveTo !== undefined) renameSync(dirname(file.file), moveTo);
  }
}

function withParents(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [folder, ...withParents(parent)];
}
