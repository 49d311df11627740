import * as z from 'zod';
import { useCases } from '../../core/captures';
import { isRecordingAt } from '../../core/captures/failures';
import { readTrails } from '../../core/captures/fixes';
import { nothing } from '../../core/inputs';
import { projectOf } from '../../core/projects/identity';
import type { UseCase } from '../../core/use-case';
import { noticeOtherTools, settleEntries } from './noticed';
import { pendingRun, processPending } from './process-pending';
import { promotionTasks, unsavedFiles } from './promotion';
import { hasCaptures, readWithWorkspace, workspaceProblems, writeWithWorkspace } from './workspace';
import { describeProject } from '../git';
import { learningsImporter } from '../importers/learnings';
import { storedSecretsTasks } from '../secrets/stored';
import { inspection, task } from '../task';

const inFolder = z.object({ folder: z.string() });

export const capturesTasks = {
  list: reading(useCases.list),
  any: task(nothing, hasCaptures),
  find: reading(useCases.find),
  offers: reading(useCases.offers),
  digest: reading(useCases.digest),
  suggestedFix: reading(useCases.suggestedFix),
  log: writing(useCases.log),
  resolve: writing(useCases.resolve),
  setStatus: writing(useCases.setStatus),
  setIgnored: writing(useCases.setIgnored),
  decline: writing(useCases.decline),
  addToBacklog: writing(useCases.addToBacklog),
  addToReview: writing(useCases.addToReview),
  ...promotionTasks,
  ...storedSecretsTasks,

  /** Most commands succeed with no failure before them, and then nothing is looked up or locked. */
  noteCommand: task(useCases.noteCommand.input.and(unsavedFiles), async (host, run) => {
    const matters = host.read((context) => {
      if (!isRecordingAt(context, run.folder)) return false;
      return run.exitCode !== 0 || readTrails(context).some(({ isFixed }) => !isFixed);
    });
    if (!matters) return;
    const place = run.folder === undefined ? {} : await placeOf(run.folder);
    await writeWithWorkspace(host, run.unsaved, (context) =>
      useCases.noteCommand.run(context, { ...run, ...place }),
    );
  }),

  place: task(inFolder, (_host, { folder }) => placeOf(folder)),

  noticed: inspection(nothing, noticeOtherTools),
  workspaceProblems: task(nothing, workspaceProblems),
  dismissEntries: task(inFolder, (host, { folder }) => settleEntries(host, folder)),

  importEntries: task(inFolder, async (host, { folder }) => {
    const result = await learningsImporter.run(host, folder);
    await settleEntries(host, folder);
    return result;
  }),

  process: task(pendingRun, processPending),
};

/** The project and branch that a folder is in. */
async function placeOf(folder: string) {
  const project = await describeProject(folder);
  return { ...projectOf(project), branch: project.branch, folder };
}

/** The same query, seeing the workspace's own vault too. */
function reading<Schema extends z.ZodType, Result>(useCase: UseCase<Schema, Result>) {
  return inspection(useCase.input, (host, input) =>
    readWithWorkspace(host, (context) => useCase.run(context, input)),
  );
}

/** The same command, which may also update the workspace's own vault in place. */
function writing<Schema extends z.ZodType<object>, Result>(useCase: UseCase<Schema, Result>) {
  return task(z.intersection(useCase.input, unsavedFiles), (host, input) =>
    writeWithWorkspace(host, input.unsaved, (context) => useCase.run(context, input)),
  );
}
