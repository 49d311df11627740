import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { DEFAULT_PERIOD, PERIOD_HELP, readPeriod } from '../../formats/period';
import { openLearningFile } from '../shell/files';
import { inform } from '../shell/messages';
import { action } from '../shell/page-definition';
import { askChoiceOrText } from '../shell/prompts';
import type { Shell } from '../shell/shell';

export type InsightsActions = ReturnType<typeof insightsActions>;

const PERIODS = [
  { label: 'Two weeks', value: DEFAULT_PERIOD },
  { label: 'One week', value: '1w' },
  { label: 'One month', value: '1m' },
  { label: 'Three months', value: '3m' },
  { label: 'One year', value: '12m' },
];

export function registerInsights(shell: Shell): void {
  const page = shell.pages.define<object>({
    id: 'insights',
    title: 'Insights',
    calls: ['status.get', 'insights.memory', 'insights.progress', 'insights.records'],
    opening: ({ drafts: { period = '3m', topic } }) => [
      { name: 'status.get' },
      { name: 'insights.memory', input: { period, topic: topic === '*' ? undefined : topic } },
    ],
    commands: [
      'etude.endSession',
      'etude.generateReport',
      'etude.openCapture',
      'etude.openCard',
      'etude.openLesson',
      'etude.resumeLesson',
      'etude.review',
      'etude.setUpProfile',
      'etude.startLesson',
    ],
    actions: insightsActions(shell),
  });
  shell.command('etude.showInsights', () => page.reveal({}));
  shell.command('etude.generateReport', async (period?: unknown) =>
    generateReport(shell, typeof period === 'string' ? period : await askPeriod()),
  );
}

async function generateReport(shell: Shell, period: string): Promise<void> {
  const { file, suggestion, message } = await shell.call('insights.report', { period });
  if (file) return openLearningFile(shell, file);
  const buttons = suggestion ? [`Report on ${suggestion}`] : [];
  void inform(message, ...buttons).then(
    (choice) => choice && vscode.commands.executeCommand('etude.generateReport', suggestion),
  );
}

function askPeriod(): Promise<string> {
  return askChoiceOrText({
    title: 'Generate Report',
    placeholder: 'Pick a period, or type one such as 10d, 6w or 4m',
    choices: PERIODS.map((period) => ({ ...period, description: period.value })),
    typed: (value) => ({
      label: readPeriod(value) ? '$(calendar) This period' : `$(warning) ${PERIOD_HELP}`,
      value,
    }),
  });
}

function insightsActions(shell: Shell) {
  return {
    /** Beside the page, which would lose its place if it were hidden. */
    openFile: action(z.object({ path: z.string() }), ({ path }) =>
      openLearningFile(shell, path, { viewColumn: vscode.ViewColumn.Beside }),
    ),
  };
}
