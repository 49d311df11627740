import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { entryPath } from '../../disk/assets';
import type { ExerciseFile } from '../../formats/library/types';
import { runProcess, type Limits, type RunResult } from './process';
import { scriptName } from './runner';
import { inScratch } from './scratch';

interface NodeOptions extends Limits {
  /** A folder whose `node_modules` the code may import from. */
  packages?: string;
  flags?: string[];
  env?: NodeJS.ProcessEnv;
}

export function runJavaScript(code: string, files: ExerciseFile[], options: NodeOptions) {
  const { packages } = options;
  const script = { name: `${scriptName}.mjs`, text: code };
  const manifest = { name: 'package.json', text: '{ "type": "module" }' };
  return inScratch([manifest, ...files, script], async ({ outer, work }) => {
    if (packages) {
      await symlink(join(packages, 'node_modules'), join(outer, 'node_modules'), 'junction');
    }
    return runNode([script.name], work, options);
  });
}

/** Starts `<name>.entry.ts` with the path of a file that holds the request as JSON. */
export function runEntry(name: string, request: unknown, options: NodeOptions): Promise<RunResult> {
  const file = { name: 'request.json', text: JSON.stringify(request) };
  return inScratch([file], ({ work }) => runNode([entryPath(name), file.name], work, options));
}

/** The editor's own program acts as Node, so nothing has to be installed. */
function runNode(script: string[], cwd: string, options: NodeOptions): Promise<RunResult> {
  const args = [...(options.flags ?? []), ...script];
  const env = { ELECTRON_RUN_AS_NODE: '1', ...options.env };
  return runProcess({ program: process.execPath, args, cwd, env }, options);
}
