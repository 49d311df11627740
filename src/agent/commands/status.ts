import type { Command } from 'commander';
import { nowLines } from '../../core/status/lines';
import { counted } from '../../formats/counted';
import type { Call } from '../../service/api';
import { serviceAction } from '../action';
import { problemLine } from '../output';

export function registerStatus(program: Command): void {
  program
    .command('status')
    .description('show what to do next, where you stand, and any unreadable files')
    .action(serviceAction(readStatus, showStatus));

  program
    .command('rewrite')
    .description('write a missing learning folder again from the store')
    .action(
      serviceAction(
        async (call) => {
          await call('mirror.rewrite');
          const { learningFolder, waiting } = await call('mirror.health');
          return { learningFolder, waiting };
        },
        ({ learningFolder, waiting }) =>
          waiting.length === 0
            ? `${learningFolder} is up to date.`
            : `Still to be written: ${counted(waiting.length, 'file')}.`,
      ),
    );
}

async function readStatus(call: Call) {
  const { problems, conflicts, learningFolder } = await call('mirror.health');
  return { ...(await call('status.get')), learningFolder, problems, conflicts };
}

function showStatus(status: Awaited<ReturnType<typeof readStatus>>): string {
  const { profile } = status;
  return [
    `Profile: ${profile ? [profile.name, profile.role].filter(Boolean).join(', ') : 'none yet'}`,
    ...nowLines(status),
    ...status.problems.map(problemLine),
    ...status.conflicts.map(
      ({ path, copy }) => `Conflict in ${path}: Etude's version is in ${copy}`,
    ),
  ].join('\n');
}
