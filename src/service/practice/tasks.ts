import { join } from 'node:path';
import * as z from 'zod';
import { wallTime } from '../../core/calendar';
import { homeOf, recordCheck, requireRunnable } from '../../core/practice/exercises';
import { makeCard, ownCardSchema } from '../../core/practice/selection';
import { UserError } from '../../calls/errors';
import { checkExercise } from '../../library/run/check-exercise';
import { describeProject } from '../git';
import { mirrorEnabled, type Host } from '../host';
import { prepareWork, readWork, resetWork } from './work-files';
import { task } from '../task';

const named = z.object({ id: z.string() });

export const practiceTasks = {
  /** Makes the exercise's files. That waits for approval, or unseen code could pass for the user's. */
  prepare: task(named, async (host, { id }) => {
    const { exercise, folder } = await openWork(host, id);
    return { folder, files: exercise.starter.map(({ name }) => join(folder, name)) };
  }),

  work: task(named, async (host, { id }) => {
    const { exercise, folder } = await openWork(host, id);
    return readWork(folder, exercise);
  }),

  /** Only the front knows whether its window is trusted: one with no folder may be. */
  check: task(
    named.extend({ isTrusted: z.boolean() }),
    async (host, { id, isTrusted }, { signal }) => {
      if (!isTrusted)
        throw new UserError(
          'Checking an exercise runs code, which needs a trusted workspace.',
          'untrusted',
        );
      const { exercise, folder } = await openWork(host, id);
      const files = await readWork(folder, exercise);
      const typescriptPaths = compilersOf(host);
      const checked = await checkExercise(exercise, files, { signal, typescriptPaths });
      await host.write((context) => recordCheck(context, exercise, files, checked));
      return checked;
    },
  ),

  reset: task(named, async (host, { id }) => {
    const { exercise, folder } = await openWork(host, id);
    const minute = host.read(wallTime).slice(0, 16).replace(':', '');
    return { copy: await resetWork(folder, exercise, join(folder, '..', 'kept', minute)) };
  }),

  /** `folder` is the workspace folder that the selection is from. */
  makeCard: task(
    ownCardSchema.extend({ folder: z.string().optional() }),
    async (host, { folder, ...input }) => {
      const project = folder === undefined ? undefined : await describeProject(folder);
      return host.write((context) => makeCard(context, input, project));
    },
  ),
};

/** An exercise that may run, and the folder of the user's files, with any that were missing. */
async function openWork(host: Host, id: string) {
  const exercise = host.read((context) => requireRunnable(context, id));
  const { options, store, mirror } = host;
  const root = mirrorEnabled(options.settings) ? options.learningFolder : store.directory;
  // Any command makes the mirror look for its folder again.
  await host.write(() => undefined);
  // A new folder in its place would look as if the user had deleted every file in it.
  if (mirror.isMissing()) {
    throw new UserError(
      `The learning folder ${options.learningFolder} is missing. Write it again from the Today view.`,
    );
  }
  const folder = join(root, homeOf(exercise), 'work');
  await prepareWork(folder, exercise);
  return { exercise, folder };
}

function compilersOf({ options: { editorRoot, trustedFolders } }: Host): string[] {
  const roots = editorRoot ? [join(editorRoot, 'extensions'), ...trustedFolders] : trustedFolders;
  return roots.map((root) => join(root, 'node_modules', 'typescript', 'lib', 'typescript.js'));
}
