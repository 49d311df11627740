import * as vscode from 'vscode';
import { GENERAL_TOPIC } from '../../core/sessions/rules';
import { UserError } from '../../calls/errors';
import { slugOf } from '../../formats/words/slug';
import { logFailure } from '../shell/messages';
import { oneAtATime } from '../shell/redraw';
import type { Shell } from '../shell/shell';
import { Detector } from './detector';
import { listen, locateUser } from './listeners';
import { placesOf } from './places';
import { Reporter } from './reporter';
import { createStatusBar, showSessionMenu } from './status-bar';
import { nextChange, phaseOf } from './timer-view';

/**
 * Returns a function that sends the activity not yet reported, for callers that need the latest
 * figures.
 */
export function registerTime(shell: Shell): () => Promise<void> {
  const onFailure = (error: unknown): void => logFailure(shell.log, error);
  const drawStatusBar = createStatusBar(shell);
  let places = placesOf(shell.learningFolder, undefined);
  let wakeUp: NodeJS.Timeout | undefined;

  const reporter = new Reporter((signs) => shell.call('sessions.signs', { signs }), onFailure);
  const detector = new Detector({
    window: () => vscode.window.state,
    locate: () => locateUser(places),
    wants: (sign) => !shell.isDisabled() && reporter.wants(sign),
    report: (sign) => shell.isDisabled() || reporter.report(sign),
  });

  const typing = listen(detector, () => places);
  const flush = () => {
    typing.flush();
    return reporter.flush();
  };

  const redraw = oneAtATime(async () => {
    const timer = await shell.call('sessions.timer');
    const now = Date.now();
    places = placesOf(shell.learningFolder, timer.projectPath);
    reporter.follow(timer.rules);
    detector.keepSampling();
    drawStatusBar(shell.isDisabled() ? undefined : timer);
    await vscode.commands.executeCommand('setContext', 'etude.session', phaseOf(timer, now));
    clearTimeout(wakeUp);
    const changesAt = nextChange(timer, now);
    if (changesAt !== undefined) wakeUp = setTimeout(redraw, changesAt - now + 1000);
  }, onFailure);

  async function catchUp(): Promise<void> {
    if (shell.isDisabled()) throw new UserError('Etude is disabled in this workspace.');
    await flush();
  }

  async function run(name: 'start' | 'pause' | 'resume'): Promise<void> {
    await catchUp();
    await shell.call(`sessions.${name}`);
    if (name !== 'pause') detector.input(() => undefined);
  }

  shell.command('etude.startSession', () => run('start'));
  shell.command('etude.resumeSession', () => run('resume'));
  shell.command('etude.pauseSession', () => run('pause'));
  shell.command('etude.sessionMenu', async () => {
    await catchUp();
    await showSessionMenu(await shell.call('sessions.timer'));
  });
  shell.subscribe(redraw);
  shell.beforeStop(flush);
  shell.own(
    typing.listeners,
    detector,
    reporter,
    shell.pages.onSign((study) => {
      if (study) detector.pageUsed({ ...study, topic: slugOf(study.topic ?? GENERAL_TOPIC) });
    }),
    vscode.window.onDidChangeWindowState(({ focused }) => focused || flush()),
    { dispose: () => clearTimeout(wakeUp) },
  );
  return flush;
}
