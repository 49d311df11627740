import * as vscode from 'vscode';
import { tutorRoute } from '../../core/tutor/settings';
import { answered, inform, withoutIcons } from '../shell/messages';
import type { Shell } from '../shell/shell';
import { stackInSight } from './stack';

type Entry = vscode.QuickPickItem & { track?: string };

const ASK_TUTOR: Entry = {
  label: '$(sparkle) Ask the tutor for more ideas',
  detail: 'On any subject, beyond the library',
  alwaysShow: true,
};

export function registerSuggestions(shell: Shell): void {
  shell.command('etude.suggestLessons', async () => {
    const entries = await entriesToPick(shell);
    if (entries.length === 0) {
      void inform('Every track in the library is on your backlog, taken, or below your level.');
      return;
    }
    const picked = await answered(
      vscode.window.showQuickPick(entries, {
        title: 'Suggest Lessons',
        placeHolder: 'Tick the lessons to add to your backlog. The best fit is first.',
        canPickMany: true,
        matchOnDescription: true,
        matchOnDetail: true,
      }),
    );
    const tracks = picked.flatMap(({ track }) => track ?? []);
    if (tracks.length > 0) {
      await shell.call('setup.addSuggestions', { tracks });
      await vscode.commands.executeCommand('etude.lessons.focus');
    }
    if (picked.includes(ASK_TUTOR)) {
      await vscode.commands.executeCommand('etude.suggestLessonsWithTutor');
    }
  });
}

async function entriesToPick(shell: Shell): Promise<Entry[]> {
  const stack = await stackInSight(shell);
  const suggestions = await shell.call('setup.suggestLessons', { stack });
  const entries = suggestions.map(({ track, title, topic, level, effort, reason }) => ({
    track,
    label: withoutIcons(title),
    description: `${topic} · ${level} · ${effort}`,
    detail: withoutIcons(reason),
  }));
  const hasTutor = tutorRoute(shell.settings()) !== 'off';
  return hasTutor ? [ASK_TUTOR, ...entries] : entries;
}
