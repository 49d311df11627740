import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { timestamp, wallTime } from '../../core/calendar';
import { addLearned } from '../../core/captures/logging';
import { projectOf } from '../../core/projects/identity';
import { UserError } from '../../calls/errors';
import type { Classified } from '../../formats/captures/closed-loop';
import { parseJson } from '../../formats/files/json';
import type { FileProblem } from '../../library/load';
import { causeOf, stampAt } from '../../mirror/disk';
import { acquireLock } from '../../store/lock';
import { describeProject } from '../git';
import type { Host } from '../host';
import { filesIn, readOutside, writeOutside, type ParsedFile } from './files';
import { pendingFilesOf, projectFolderOf, readPendingFile, workdirOf } from './pending';

export const pendingRun = z.object({
  workdir: z.string(),
  runId: z
    .string()
    .regex(/^\w[\w.-]{0,100}$/, 'Use letters, digits, dots and hyphens.')
    .optional(),
  iteration: z.coerce.number().int().min(0).default(1),
});
type PendingRun = z.output<typeof pendingRun>;

const output = z.looseObject({ learnings: z.array(z.looseObject({})).default([]) });

/**
 * Each step skips what an earlier run did, and the pending files are deleted last, so a run may
 * stop anywhere. `processed` counts the deleted files.
 */
export async function processPending(host: Host, given: PendingRun) {
  const workdir = workdirOf(given.workdir);
  if (stampAt(workdir) === undefined) throw new UserError(`There is no folder ${workdir}.`);
  if (pendingFilesOf(workdir).length === 0) return { captures: [], processed: 0, problems: [] };
  const release = await acquireLock(join(workdir, '.learnings', '.etude-lock'));
  try {
    const files = pendingFilesOf(workdir).map((file) => readPendingFile(file, workdir));
    const learnings = files.flatMap(({ items }) => items);
    const classified = learnings.map((learning) => learning.classified);
    if (classified.length > 0) writeOutputs(host, { ...given, workdir }, classified);
    const project = projectOf(await describeProject(projectFolderOf(workdir)));
    const drafts = learnings.map(({ capture }) => ({ ...capture, ...project }));
    const captures = await host.write((context) => addLearned(context, drafts));
    const outcomes = files.map(deleteIfSound);
    const processed = outcomes.filter((problems) => problems.length === 0).length;
    return { captures, processed, problems: outcomes.flat() };
  } finally {
    release();
  }
}

function writeOutputs(host: Host, pending: PendingRun, learnings: Classified[]): void {
  const { workdir, runId, iteration } = pending;
  const [now, wall] = host.read((context) => [timestamp(context), wallTime(context)] as const);
  const run = runId ?? wall.replace(/[-:]/g, '').replace('T', '-');
  const sessions = join(workdir, '.learnings', 'sessions');
  const session = readOutput(join(sessions, `run-${run}`, `iter-${iteration}.json`));
  const tooling = readOutput(join(workdir, '.learnings', 'pending-closedloop.json'));

  // A run with no id is named after the clock, so an interrupted one is under another name.
  const interrupted = runId === undefined ? earlierLearnings(sessions) : [];
  const earlier = [...interrupted, ...session.learnings];
  const ids = new Map(earlier.map((learning) => [samenessOf(learning), learning.id]));
  const numbers = session.learnings.map(({ id }) => Number(/^L-(\d+)$/.exec(String(id))?.[1] ?? 0));
  let number = Math.max(0, ...numbers);
  const added = learnings.flatMap((learning) => {
    if (ids.has(samenessOf(learning))) return [];
    const id = `L-${String(++number).padStart(3, '0')}`;
    ids.set(samenessOf(learning), id);
    return [{ id, ...learning }];
  });
  session.append(added, { schema_version: '1.0', run_id: run, iteration, captured_at: now });

  const known = new Set(tooling.learnings.map(samenessOf));
  const aboutTooling = learnings.flatMap(({ scope, category, trigger, summary, detail }) => {
    const sameness = samenessOf({ summary, detail });
    if (scope !== 'closedloop' || known.has(sameness)) return [];
    known.add(sameness);
    const source = { source_project: basename(projectFolderOf(workdir)), captured_at: now };
    return [{ id: ids.get(sameness), scope, category, trigger, summary, detail, ...source }];
  });
  tooling.append(aboutTooling, {});
}

/** Refuses a file that it cannot read, which appending would destroy. */
function readOutput(path: string) {
  const file = readOutside(path);
  const written = file.text.trim() === '' ? {} : parseJson(file.text).json;
  const { data: json } = output.safeParse(written);
  if (!json)
    throw new UserError(
      `${path} is not a valid list of learnings. Repair or move it, then try again.`,
    );
  return {
    learnings: json.learnings,
    append(added: object[], defaults: object) {
      if (added.length === 0) return;
      const all = { ...defaults, ...(written as object), learnings: [...json.learnings, ...added] };
      writeOutside(file, `${JSON.stringify(all, null, 2)}\n`);
    },
  };
}

function earlierLearnings(sessions: string) {
  const files = filesIn(sessions, /^run-\d{8}-\d{6}$/).flatMap((run) =>
    filesIn(run, /^iter-\d+\.json$/),
  );
  return files.flatMap(
    (file) => output.safeParse(parseJson(readOutside(file).text).json).data?.learnings ?? [],
  );
}

function samenessOf({ summary, detail }: { summary?: unknown; detail?: unknown }): string {
  return JSON.stringify([summary, detail]);
}

/** Returns the reasons why the file stays, if it does. */
function deleteIfSound({ file, stamp, problems }: ParsedFile<unknown>): FileProblem[] {
  if (problems.length > 0) return problems;
  const staying = (message: string) => [{ file, line: 1, message }];
  if (stampAt(file) !== stamp) return staying('It changed meanwhile, and stays for the next run.');
  try {
    rmSync(file, { force: true });
    return [];
  } catch (error) {
    return staying(`It was processed, but cannot be deleted: ${causeOf(error)}.`);
  }
}
