import { resolve } from 'node:path';
import * as z from 'zod';
import { importPath } from '../importers';
import { detectStack } from './detect-stack';
import { exportDevcoach } from './export-devcoach';
import { stackAt } from './stack';
import { task } from '../task';

const path = z
  .string()
  .min(1)
  .transform((given) => resolve(given));

export const setupTasks = {
  /** Proposes topics from the files of these folders, and changes nothing. */
  detectStack: task(
    z.object({ folders: z.array(path).max(100) }),
    (_host, { folders }, { signal }) => detectStack(folders, signal),
  ),

  /** The ids of those topics, for ranking. It reads only where Etude is enabled. */
  stack: task(z.object({ folders: z.array(path) }), (host, { folders }, { signal }) =>
    stackAt(host, folders, signal),
  ),

  import: task(z.object({ path }), (host, input, { signal }) =>
    importPath(host, input.path, signal),
  ),

  export: task(
    z.object({ file: path, ifExists: z.enum(['fail', 'replace']).default('fail') }),
    (host, { file, ifExists }) => exportDevcoach(host, file, ifExists),
  ),
};
