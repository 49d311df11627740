import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { keepContextKeys } from '../shell/context-keys';
import { action } from '../shell/page-definition';
import type { Shell } from '../shell/shell';
import { offerProfile } from './offer';
import { openWalkthrough } from './walkthrough';

export interface ProfileParameters {
  /** The user asked for a lesson, and gets it once the profile is saved. */
  isBeforeLesson?: boolean;
}

export type ProfileActions = ReturnType<typeof profileActions>;

export function registerProfile(shell: Shell): void {
  const page = shell.pages.define<ProfileParameters>({
    id: 'profile',
    title: 'Profile',
    calls: ['profile.get', 'profile.save', 'topics.list', 'setup.reach'],
    commands: ['etude.startLesson'],
    actions: profileActions(shell, (): void => page.close()),
  });

  shell.command('etude.setUpProfile', () => void page.open({}));
  shell.command('etude.setUpProfileFirst', () => page.open({ isBeforeLesson: true }).closed);
  shell.command('etude.openWalkthrough', () => openWalkthrough(shell));
  const noteProfile = offerProfile(shell.offers);
  keepContextKeys(shell, async () => {
    const profile = (await shell.call('profile.get')) ? 'present' : 'absent';
    noteProfile(profile);
    return { profile };
  });
}

/** With no profile, opens set-up and waits for it. Closing it unsaved ends the command quietly. */
export async function ensureProfile(shell: Shell): Promise<void> {
  if (await shell.call('profile.get')) return;
  await vscode.commands.executeCommand('etude.setUpProfileFirst');
  if (!(await shell.call('profile.get'))) throw new vscode.CancellationError();
}

function profileActions(shell: Shell, closePage: () => void) {
  const isCapturing = () => shell.settings()['capture.enabled'] === true;
  return {
    // The page cannot do both itself: it stops as soon as it is hidden or closed.
    goOnToMap: action(z.object({}), async () => {
      await vscode.commands.executeCommand('etude.setUpKnowledgeMap');
      closePage();
    }),
    isCapturing: action(z.object({}), isCapturing),
    setCapturing: action(z.object({ isOn: z.boolean() }), async ({ isOn }) => {
      if (isOn === isCapturing()) return;
      const settings = vscode.workspace.getConfiguration('etude');
      await settings.update('capture.enabled', isOn, vscode.ConfigurationTarget.Global);
    }),
  };
}
