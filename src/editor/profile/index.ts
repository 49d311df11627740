import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { keepContextKeys } from '../shell/context-keys';
import { action } from '../pages/definition';
import type { Shell } from '../shell/shell';
import { registerWalkthrough } from './walkthrough';

export type ProfileActions = ReturnType<typeof profileActions>;

export function registerProfile(shell: Shell): void {
  const page = shell.pages.define({
    id: 'profile',
    title: 'Profile',
    calls: ['profile.get', 'profile.save'],
    commands: ['etude.startLesson', 'etude.setUpKnowledgeMap'],
    actions: profileActions(shell),
  });

  shell.command('etude.setUpProfile', () => void page.open());
  registerWalkthrough(shell);
  keepContextKeys(shell, async () => ({
    profile: (await shell.call('profile.get')) ? 'present' : 'absent',
  }));
}

function profileActions(shell: Shell) {
  const isCapturing = () => shell.settings()['capture.enabled'] === true;
  return {
    isCapturing: action(z.object({}), isCapturing),
    setCapturing: action(z.object({ isOn: z.boolean() }), async ({ isOn }) => {
      if (isOn === isCapturing()) return;
      const settings = vscode.workspace.getConfiguration('etude');
      await settings.update('capture.enabled', isOn, vscode.ConfigurationTarget.Global);
    }),
  };
}
