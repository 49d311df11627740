import { Option } from 'commander';
import type { ListedCapture } from '../../core/captures/records';
import { UserError } from '../../calls/errors';
import { expandHome } from '../../disk/locations';
import type { Call, InputOf } from '../../service/api';
import type { EtudeCommand, Output } from '../command';
import { problemLine, table, warn } from '../output';

const DIGEST_SECTIONS = [
  ['created', 'New today'],
  ['recurring', 'Recurring'],
  ['simpleFeatures', 'Simple feature requests'],
] as const;

export function registerCaptures(program: EtudeCommand): void {
  const captures = program
    .command('captures')
    .description('errors, learnings and feature requests');

  captures
    .command('list')
    .description('list the captures, the last seen first')
    .addOption(
      new Option('--kind <kind>', 'only this kind').choices(['error', 'learning', 'feature']),
    )
    .option('--status <status>', 'only those with this status')
    .option('--project <name>', 'only those of this project')
    .serviceAction(async (call, filter: InputOf<'captures.list'>) => {
      const json = await call('captures.list', filter);
      return { json, text: tableOf(json, 'There are no captures.'), sources: 'captures' };
    });

  captures
    .command('process [dir]')
    .description("process ClosedLoop's pending learnings in a workdir, and then delete them")
    .serviceAction(processPending);

  program
    .command('digest')
    .description("today's new captures, recurring patterns and simple feature requests")
    .serviceAction(listDigest);
}

async function processPending(call: Call, directory: string | undefined) {
  const { CLOSEDLOOP_WORKDIR, CLOSEDLOOP_RUN_ID, CLOSEDLOOP_ITERATION } = process.env;
  const workdir = directory || CLOSEDLOOP_WORKDIR;
  if (!workdir) throw new UserError('Name the workdir, or set CLOSEDLOOP_WORKDIR.');
  const { captures, problems } = await call('captures.process', {
    workdir: expandHome(workdir),
    runId: CLOSEDLOOP_RUN_ID || undefined,
    iteration: CLOSEDLOOP_ITERATION || undefined,
  });
  for (const problem of problems) warn(problemLine(problem));
  return { json: captures, text: tableOf(captures, 'No learnings were pending.') };
}

/** The JSON has each capture once, with the sections that it is in. */
async function listDigest(call: Call): Promise<Output> {
  const digest = await call('captures.digest');
  const listed = new Map<string, ListedCapture & { sections: string[] }>();
  for (const [section] of DIGEST_SECTIONS) {
    for (const capture of digest[section]) {
      const sections = [...(listed.get(capture.path)?.sections ?? []), section];
      listed.set(capture.path, { ...capture, sections });
    }
  }
  const json = [...listed.values()];
  const byKind = json.toSorted((a, b) => a.kind.localeCompare(b.kind));
  const blocks = DIGEST_SECTIONS.map(([section, heading]) => {
    const captures = byKind.filter(({ sections }) => sections.includes(section));
    return `${heading}\n${tableOf(captures, 'None.')}`;
  });
  return { json, text: blocks.join('\n\n'), sources: 'captures' };
}

function tableOf(captures: ListedCapture[], empty: string): string {
  const rows = captures.map(({ id, status, flagged, recurrenceCount, title }) => [
    id,
    flagged ? `${status}, flagged` : status,
    recurrenceCount,
    title,
  ]);
  return table(['Id', 'Status', 'Seen', 'Title'], rows, empty);
}
