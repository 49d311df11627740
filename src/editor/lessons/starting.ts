import { UserError } from '../../calls/errors';
import { stackInSight } from '../setup/stack';
import { workspaceFolders } from '../shell/environment';
import { offerUndo } from '../shell/messages';
import { askChoice, askLine, askWhich } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import { placesFor } from './actions';
import { askSubject, type Wanted } from './subject-pick';

type Closing = { status: 'postponed' | 'abandoned'; reason?: string };

export function registerStarting(
  shell: Shell,
  show: () => void,
  flushActivity: () => Promise<void>,
): void {
  /**
   * Activity that is not sent yet belongs to this lesson. Sent after it closes, it would open
   * another session.
   */
  async function closeLesson(closing: Closing): Promise<string> {
    await flushActivity();
    return shell.call('lessons.close', closing);
  }

  /** Nothing changes until the last question is answered, so Escape at any step loses nothing. */
  async function start(given?: Wanted): Promise<void> {
    const closing = await askAboutActiveLesson(shell);
    if (closing === 'continue') return show();
    const wanted = given ?? (await askSubject(shell));
    const details = 'path' in wanted ? undefined : await detailsOf(shell, wanted);
    if (closing) await closeLesson(closing);
    if ('path' in wanted) await shell.call('lessons.resume', wanted);
    else if (details) await shell.call('lessons.start', details);
    show();
  }

  async function close(closing: Closing): Promise<void> {
    const path = await closeLesson(closing);
    offerUndo(shell.log, `The lesson is ${closing.status}.`, () =>
      shell.call('lessons.resume', { path }),
    );
  }

  shell.command('etude.startLesson', (subject?: unknown) => start(wantedFrom(subject)));
  shell.command('etude.resumeLesson', async (row?: Row<{ path: string }>) =>
    start(row?.data ?? (await askPostponed(shell))),
  );
  shell.command('etude.postponeLesson', () => close({ status: 'postponed' }));
  shell.command('etude.abandonLesson', async () =>
    close({ status: 'abandoned', reason: await askReason() }),
  );
}

/** Other commands and links may name the subject, as a title or as `{ title, track }`. */
function wantedFrom(subject: unknown): Wanted | undefined {
  if (typeof subject === 'string') return { title: subject };
  const hasTitle = typeof subject === 'object' && subject !== null && 'title' in subject;
  return hasTitle ? (subject as Wanted) : undefined;
}

async function askAboutActiveLesson(shell: Shell): Promise<Closing | 'continue' | undefined> {
  const { active } = await shell.call('lessons.list');
  if (!active) return undefined;
  const choice = await askChoice(
    `"${active.title}" is active: ${active.done} of ${active.total} done`,
    [
      { label: '$(play) Continue', detail: 'Go on with it.', value: 'continue' as const },
      {
        label: '$(debug-pause) Postpone',
        detail: 'Start another, and resume this one later where you stopped.',
        value: 'postponed' as const,
      },
      {
        label: '$(circle-slash) Abandon',
        detail: 'Start another, and archive this one with a reason.',
        value: 'abandoned' as const,
      },
    ],
  );
  if (choice === 'continue') return choice;
  return { status: choice, reason: choice === 'abandoned' ? await askReason() : undefined };
}

function askReason(): Promise<string> {
  return askLine({
    title: 'Abandon the lesson',
    prompt: 'Why? It is kept with the lesson.',
    value: 'No longer relevant',
  });
}

async function askPostponed(shell: Shell): Promise<Wanted> {
  const { postponed } = await shell.call('lessons.choices');
  if (postponed.length === 0) throw new UserError('No lesson is postponed.');
  return { path: (await askWhich('Resume Lesson', postponed, ({ title }) => title)).path };
}

/** A backlog item's style and folder are used if it has them. The page can change both. */
async function detailsOf(shell: Shell, wanted: Extract<Wanted, { title: string }>) {
  const { title, track, topicId, repo } = wanted;
  const subject = { title, track, topicId, stack: await stackInSight(shell) };
  const plan = await shell.call('lessons.plan', subject);
  return {
    ...subject,
    hasPlaces: plan.track === undefined && (await placesFor(shell, plan, 1)).length > 0,
    style: wanted.style === 'reading' ? ('reading' as const) : plan.style,
    projectPath: repo || (wanted.style === 'hands-on' ? workspaceFolders()[0] : undefined),
  };
}
