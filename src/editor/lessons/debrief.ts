import * as z from 'zod/mini';
import type { Sitting } from '../../core/lessons/debrief-draft';
import { openLearningFile } from '../shell/files';
import { inform } from '../shell/messages';
import { action } from '../shell/page-definition';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import { debriefRows } from './debrief-rows';

export type DebriefActions = ReturnType<typeof debriefActions>;

export function registerDebrief(shell: Shell, flushActivity: () => Promise<void>): void {
  const page = shell.pages.define<{ sitting: Sitting; request: number }>({
    id: 'debrief',
    title: 'Debrief',
    calls: ['lessons.draftDebrief', 'lessons.debrief', 'lessons.skipDebrief'],
    commands: ['etude.startLesson'],
    actions: debriefActions(shell),
  });
  const open = (sitting: Sitting) => void page.open({ sitting, request: Date.now() });

  shell.command('etude.endSession', async () => {
    await flushActivity();
    const sitting = await shell.call('lessons.sitting');
    if (sitting) open(sitting);
    else void inform('No session is running, and no lesson is active.');
  });
  shell.command('etude.debriefSession', open);
  shell.command(
    'etude.skipDebrief',
    ({ data }: Row<Sitting>) => data && shell.call('lessons.skipDebrief', data),
  );

  shell.offers.add(30, async () => debriefRows(await shell.call('lessons.undebriefed')));
}

function debriefActions(shell: Shell) {
  return {
    openFile: action(z.object({ path: z.string() }), ({ path }) => openLearningFile(shell, path)),
  };
}
