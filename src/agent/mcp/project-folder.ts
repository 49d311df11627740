import { isAbsolute, resolve } from 'node:path';
import * as z from 'zod';
import { isInside } from '../../core/projects/inside';
import { warn } from '../output';
import { folderOfRoot } from '../roots';
import type { Server } from './tool';

const ANSWER_TIME = 5000;
/** The SDK's own schema would refuse Cursor's bare paths. */
const rootsSchema = z.object({ roots: z.array(z.object({ uri: z.string() })) });

/** The folder that a tool was given, which may be relative to the client's project. */
export async function projectFolder(server: Server, given = '.'): Promise<string> {
  if (isAbsolute(given)) return resolve(given);
  return resolve(process.env.CLAUDE_PROJECT_DIR || (await clientFolder(server)), given);
}

/** Cursor starts a global server in the home folder, so only its roots name the project. */
async function clientFolder(server: Server): Promise<string> {
  const own = process.cwd();
  const roots = await rootsOf(server).catch((error: unknown) => {
    warn(error);
    return [];
  });
  return roots.some((root) => isInside(root, own)) ? own : (roots[0] ?? own);
}

/** Asked each time, since the server outlives a change of workspace. */
async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  const options = { timeout: ANSWER_TIME };
  const { roots } = await server.request({ method: 'roots/list' }, rootsSchema, options);
  return roots.flatMap(({ uri }) => folderOfRoot(uri) ?? []);
}
