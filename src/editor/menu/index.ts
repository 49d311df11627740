import * as vscode from 'vscode';
import { tutorRoute } from '../../core/tutor/settings';
import { contextKey } from '../shell/context-keys';
import { manifestOf } from '../shell/manifest';
import { askChoice, separator, showPick, type Choice } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import { MORE } from './more';

/** The commands that only lead to others, so that the palette stays short. */
export function registerMenus(shell: Shell): void {
  const run = (command: string, ...values: unknown[]) =>
    vscode.commands.executeCommand(`etude.${command}`, ...values);
  shell.command('etude.more', async () => run(await askCommand(shell)));
  shell.command('etude.log', async () => run(await askKind(shell)));
  shell.command('etude.connect', async () => run(...(await askConnection(shell))));
}

function askCommand(shell: Shell): Promise<string> {
  const titles = new Map(
    manifestOf(shell.extension).contributes.commands.map(({ command, title }) => [command, title]),
  );
  const pick = vscode.window.createQuickPick<Choice<string> | vscode.QuickPickItem>();
  pick.title = 'More';
  pick.placeholder = "Search Etude's other commands";
  pick.items = Object.entries(MORE).flatMap(([heading, entries]) => {
    const choices = entries
      .filter((entry) => typeof entry === 'string' || holds(shell, entry[1]))
      .map((entry) => (typeof entry === 'string' ? entry : entry[0]))
      .map((value) => ({ label: titles.get(`etude.${value}`) ?? value, value }));
    return choices.length > 0 ? [separator(heading), ...choices] : [];
  });
  return showPick(pick, () => pick.selectedItems.find((item) => 'value' in item));
}

function holds(shell: Shell, when: string): boolean {
  if (when.startsWith('!')) return !holds(shell, when.slice(1));
  if (when === 'hasTutor') return tutorRoute(shell.settings()) !== 'off';
  return Boolean(contextKey(when) ?? shell.settings()[when]);
}

function askKind(shell: Shell): Promise<string> {
  const recording = {
    label: 'Record failed commands from now on',
    description: 'Secrets are removed, and nothing leaves this machine',
    value: 'enableCapture',
  };
  return askChoice('Log', [
    { label: 'Something that I learned', value: 'logLearning' },
    { label: 'An error', value: 'logError' },
    { label: 'A feature that I wish for', value: 'logFeatureRequest' },
    ...(holds(shell, 'capture.enabled') ? [] : [recording]),
  ]);
}

function askConnection(shell: Shell) {
  type Connection = Choice<[command: string, route?: string]>;
  const onlyIf = (when: string, choice: Connection) => (holds(shell, when) ? [choice] : []);
  return askChoice<Connection['value']>('Connect a Model or Agent', [
    {
      label: 'A coding agent',
      detail: 'Claude Code, Cursor or another. It can quiz you on what it wrote.',
      value: ['connectAgent'],
    },
    {
      label: 'A model in this editor',
      detail: 'From GitHub Copilot or another extension. As your tutor, it writes cards and hints.',
      value: ['setUpTutor', 'editor'],
    },
    {
      label: 'A model at an OpenAI-compatible address',
      detail: 'Ollama, LM Studio or a hosted service, as your tutor.',
      value: ['setUpTutor', 'endpoint'],
    },
    ...onlyIf('agentConnected', {
      label: 'Use my agent as the tutor',
      value: ['setUpTutor', 'agent'],
    }),
    ...onlyIf('agentConnected', { label: 'Disconnect the agent', value: ['disconnectAgent'] }),
    ...onlyIf('hasTutor', { label: 'Turn the tutor off', value: ['setUpTutor', 'off'] }),
  ]);
}
