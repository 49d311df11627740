import * as vscode from 'vscode';
import type { Timer } from '../../core/sessions/timer';
import { nowLines } from '../../core/status/lines';
import { withoutIcons } from '../shell/messages';
import type { Shell } from '../shell/shell';
import { menuEntries, phaseOf, statusBarStyle, subjectOf, timerView } from './timer-view';

/**
 * The editor cannot compute a tooltip on hover, so its figures are loaded ahead, after the views
 * have redrawn.
 */
const FIGURES_DELAY = 2000;

/** Returns the function that draws the timer. With no timer, it is hidden. */
export function createStatusBar(shell: Shell): (timer: Timer | undefined) => void {
  const item = vscode.window.createStatusBarItem(
    'etude.timer',
    vscode.StatusBarAlignment.Left,
    -10,
  );
  item.name = 'Etude Session Timer';
  item.command = 'etude.sessionMenu';

  let timerLines: string[] = [];
  let figures: string[] = [];
  let pending: NodeJS.Timeout | undefined;
  shell.own(item, { dispose: () => clearTimeout(pending) });

  async function loadFigures(): Promise<void> {
    pending = undefined;
    figures = nowLines(await shell.call('status.get'));
    item.tooltip = tooltipOf(timerLines, figures);
  }

  return (timer) => {
    const style = statusBarStyle(shell.settings());
    if (!timer || style === 'hidden') return item.hide();
    const { text, tooltip } = timerView(timer, style, Date.now());
    timerLines = tooltip;
    item.text = text;
    item.tooltip = tooltipOf(timerLines, figures);
    item.accessibilityInformation = { label: tooltip.join(' '), role: 'button' };
    item.show();
    pending ??= setTimeout(() => shell.background(loadFigures), FIGURES_DELAY);
  };
}

export async function showSessionMenu(timer: Timer): Promise<void> {
  const { session } = timer;
  const placeHolder = session
    ? withoutIcons(`${session.minutes} min of active time ${subjectOf(session)}`)
    : 'No session is open';
  const entries = menuEntries(phaseOf(timer, Date.now()));
  const entry = await vscode.window.showQuickPick(entries, { title: 'Etude Session', placeHolder });
  if (entry) await vscode.commands.executeCommand(entry.command);
}

/** Plain text, since a lesson's title is someone's text, and markdown is parsed at every redraw. */
function tooltipOf(paragraphs: string[], figures: string[]): string {
  return [...paragraphs, figures.join('\n')].join('\n\n').trimEnd();
}
