import { nowLines } from '../../core/status/lines';
import { counted } from '../../formats/words/counted';
import type { Call } from '../../service/api';
import type { EtudeCommand } from '../command';
import { problemLine } from '../output';
import { conflictLine, undoneLine } from '../warnings';

export function registerStatus(program: EtudeCommand): void {
  program
    .command('status')
    .description('show what to do next, where you stand, and any unreadable files')
    .serviceAction(showStatus);

  program
    .command('bring-back')
    .description("make a change again that another program's write undid")
    .argument('<number>', 'as "etude status" gives it')
    .serviceAction(async (call, number: string) => {
      const change = await call('mirror.bringBack', { id: Number(number) || 0 });
      return { json: change, text: `The change is back, in ${change.path}.` };
    });

  program
    .command('rewrite')
    .description('write a missing learning folder again from the store')
    .serviceAction(async (call) => {
      await call('mirror.rewrite');
      const { learningFolder, waiting } = await call('mirror.health');
      const text =
        waiting.length === 0
          ? `${learningFolder} is up to date.`
          : `Still to be written: ${counted(waiting.length, 'file')}.`;
      return { json: { learningFolder, waiting }, text };
    });
}

async function showStatus(call: Call) {
  const { problems, conflicts, merged, undone, learningFolder } = await call('mirror.health');
  const status = await call('status.get');
  const person = [status.profile?.name, status.profile?.role].filter(Boolean).join(', ');
  const lines = [
    ...nowLines(status),
    ...(person ? [`Profile: ${person}`] : []),
    `Learning folder: ${learningFolder}`,
    ...problems.map(problemLine),
    ...conflicts.map(conflictLine),
    ...undone.map(undoneLine),
    ...merged.map(({ copy, path }) => `Merged the conflict copy ${copy} into ${path}.`),
  ];
  const json = { ...status, learningFolder, problems, conflicts, merged, undone };
  return { json, text: lines.join('\n') };
}
