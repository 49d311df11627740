import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { takeSessionEnd } from '../../core/agents/sessions';
import { recordFailure } from '../../core/captures';
import { readEvents } from '../../core/events';
import { isDisabledAt, switched } from '../../core/projects';
import { projectOf } from '../../core/projects/identity';
import { codeOf } from '../../calls/errors';
import { folderChoicesFileOf, spoolFolderOf } from '../../disk/spool';
import { writeFileAtomically } from '../../disk/durable-file';
import { describeProject, type Project } from '../git';
import type { Host } from '../host';

const stamped = z.object({
  id: z.string().regex(/^[\w-]{1,100}$/),
  instant: z.int().min(0).max(1e14),
  folder: z.string().optional(),
});
const entrySchema = z.discriminatedUnion('event', [
  stamped.extend({ event: z.literal('end') }),
  stamped.extend({
    event: z.literal('failure'),
    command: z.string(),
    output: z.string(),
    exitCode: z.number().optional(),
  }),
]);
export type SpoolEntry = z.infer<typeof entrySchema>;

/** Oldest first. A file goes only after its transaction, and its id keeps it from counting twice. */
export async function takeSpool(host: Host): Promise<{ folder: string }> {
  shareFolderChoices(host);
  const folder = spoolFolderOf(host.store.directory);
  const listed = existsSync(folder) ? readdirSync(folder) : [];
  const names = listed.filter((name) => name.endsWith('.json')).sort();
  // A window that is just starting may not know the folder's newest sessions and captures.
  if (names.length > 0) await host.mirror.sync(['events/', 'topics/', 'vault/']);
  const projects = new Map<string, Project>();
  for (const name of names) {
    const entry = readEntry(join(folder, name));
    if (entry?.event === 'failure' && entry.folder && !projects.has(entry.folder)) {
      projects.set(entry.folder, await describeProject(entry.folder));
    }
    if (entry) await takeEntry(host, entry, projects.get(entry.folder ?? ''));
    rmSync(join(folder, name), { force: true });
  }
  return { folder };
}

/** Tells the hook where Etude was switched off or on. The last folder that holds a path decides. */
export function shareFolderChoices(host: Host): void {
  const file = folderChoicesFileOf(host.store.directory);
  const choices = host.read((context) => readEvents(context, switched));
  const text = JSON.stringify(
    choices.map(({ subject, disabled }) => ({ folder: subject, disabled })),
  );
  const written = existsSync(file) ? readFileSync(file, 'utf8') : '[]';
  if (text !== written) writeFileAtomically(file, text);
}

function takeEntry(host: Host, entry: SpoolEntry, place: Project | undefined): Promise<void> {
  return host.write((context) => {
    if (entry.folder !== undefined && isDisabledAt(context, entry.folder)) return;
    if (entry.event === 'end') return takeSessionEnd(context, entry);
    const project = { ...projectOf(place ?? {}), branch: place?.branch };
    recordFailure(context, { ...entry, ...project, by: 'agent' });
  });
}

/** Nothing for a file that another process has just taken, or that the hook did not write. */
function readEntry(file: string): SpoolEntry | undefined {
  try {
    return entrySchema.safeParse(JSON.parse(readFileSync(file, 'utf8'))).data;
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}
