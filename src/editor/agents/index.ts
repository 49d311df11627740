import * as vscode from 'vscode';
import * as z from 'zod/mini';
import type { InputOf } from '../../service/api';
import { setContextKey } from '../shell/context-keys';
import { action } from '../pages/definition';
import type { Shell } from '../shell/shell';
import { joinEditorAgents } from './editor-agents';
import { openRequestedPages } from './page-requests';
import { watchSpool } from './spool';

export type Intent = InputOf<'agents.previewConnection'>['intent'];
export type ConnectingActions = ReturnType<typeof connectingActions>;

export function registerAgents(shell: Shell): void {
  const page = shell.pages.define<{ intent: Intent }>({
    id: 'agents',
    title: 'Connect an Agent',
    calls: ['agents.previewConnection'],
    commands: ['etude.disconnectAgent', 'etude.enableCapture'],
    actions: connectingActions(shell),
  });
  shell.command('etude.connectAgent', () => void page.open({ intent: 'connect' }));
  shell.command('etude.disconnectAgent', () => void page.open({ intent: 'disconnect' }));
  shell.background(() => refreshLauncher(shell));
  watchSpool(shell);
  openRequestedPages(shell);
  joinEditorAgents(shell);
}

function connectingActions(shell: Shell) {
  const approval = z.object({ intent: z.enum(['connect', 'disconnect']), fingerprint: z.string() });
  return {
    approve: action(approval, async (approved) => {
      await shell.call('agents.applyConnection', approved);
      await refreshLauncher(shell);
    }),
    copy: action(z.object({ text: z.string() }), ({ text }) =>
      vscode.env.clipboard.writeText(text),
    ),
    isCapturing: action(z.object({}), () => shell.settings()['capture.enabled'] === true),
  };
}

async function refreshLauncher(shell: Shell): Promise<void> {
  const { isConnected } = await shell.call('agents.refreshLauncher');
  await setContextKey('agentConnected', isConnected);
}
