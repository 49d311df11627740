import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { UserError } from '../../calls/errors';
import { action } from '../pages/definition';
import type { Page } from '../pages/pages';
import type { Shell } from '../shell/shell';
import { chooseCapture, unsavedFiles, type Subject } from './choosing';

export type ApprovalActions = ReturnType<typeof approvalActions>;

export interface ApprovalParameters {
  path: string;
}

export function registerPages(shell: Shell): void {
  const { promote, saveSkill } = approvalActions(shell, (id) => ({ promotion, skill })[id].close());
  const promotion: Page<ApprovalParameters> = shell.pages.define({
    id: 'promotion',
    title: 'Promote Capture',
    calls: ['captures.previewPromotion'],
    actions: { promote },
  });
  const skill: Page<ApprovalParameters> = shell.pages.define({
    id: 'skill',
    title: 'Extract Skill',
    calls: ['captures.previewSkill'],
    actions: { saveSkill },
  });
  const digest = shell.pages.define({
    id: 'digest',
    title: 'Daily Digest',
    calls: ['captures.digest'],
    commands: ['etude.openCapture', 'etude.promoteCapture', 'etude.logLearning'],
  });

  shell.command('etude.promoteCapture', async (subject: Subject) => {
    requireTrust();
    const { path } = await chooseCapture(shell, 'Promote Capture', subject, 'promotable');
    // A capture that cannot be promoted says why here, and opens no page.
    await shell.call('captures.previewPromotion', { id: path });
    promotion.open({ path });
  });
  shell.command('etude.extractSkill', async (subject: Subject) => {
    requireTrust();
    const { path } = await chooseCapture(shell, 'Extract Skill', subject, 'fixed');
    skill.open({ path });
  });
  shell.command('etude.dailyDigest', async () => {
    digest.open();
    await shell.call('captures.markDigestRead');
  });
}

const WRITING_CALLS = { promotion: 'captures.promote', skill: 'captures.saveSkill' } as const;
type PageId = keyof typeof WRITING_CALLS;

function approvalActions(shell: Shell, close: (page: PageId) => void) {
  const text = z.optional(z.string());
  const approval = z.object({ id: z.string(), target: z.string(), approved: z.string() });
  const writeFor = (page: PageId) => async (input: z.infer<typeof approval>) => {
    requireTrust();
    const { file } = await shell.call(WRITING_CALLS[page], { ...input, ...unsavedFiles() });
    await vscode.window.showTextDocument(vscode.Uri.file(file));
    close(page);
  };
  const skillFields = { name: text, description: text, steps: text };
  return {
    promote: action(z.extend(approval, { text }), writeFor('promotion')),
    saveSkill: action(z.extend(approval, skillFields), writeFor('skill')),
  };
}

function requireTrust(): void {
  if (!vscode.workspace.isTrusted)
    throw new UserError('Rules and skills are written only in a trusted workspace.');
}
