import type { Ask } from '../../core/tutor/asks';
import { withoutIcons, withoutLinks, withProgress } from '../shell/messages';
import { askChoice } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import { askTutor } from './asking';
import { cardAskFrom } from './card-source';
import type { Writing } from './conversation';
import { showOutcome } from './outcomes';
import { registerPreview } from './preview';
import { setUpTutor } from './set-up';
import { openRequest, watchRequests } from './waiting';

export function registerTutor(shell: Shell): void {
  registerPreview(shell);
  const waitForAgent = watchRequests(shell);

  async function run(request: { ask: Ask; preview?: boolean }): Promise<void> {
    const result = await withProgress('Tutor', async (signal, report) => {
      const onWriting = (writing: Writing) => report(describe(writing));
      const answer = await askTutor(shell, { ...request, signal, onWriting });
      if ('outcome' in answer) return answer;
      report('Waiting for your agent. Paste the copied prompt into it.');
      await waitForAgent(answer.waiting, signal);
      return answer;
    });
    await ('outcome' in result
      ? showOutcome(shell, result.outcome)
      : openRequest(shell, result.waiting));
  }

  shell.command('etude.setUpTutor', (route?: unknown) => setUpTutor(shell, route));
  shell.command('etude.writeCardWithTutor', async (given?: unknown) =>
    run({ ask: await cardAskFrom(given) }),
  );
  shell.command('etude.suggestLessonsWithTutor', () => run({ ask: { kind: 'ideas' } }));
  shell.command('etude.showTutorPrompt', async () => {
    const kind = await askChoice<'card' | 'ideas'>('Show what is sent for', [
      { label: 'A card on the selection, or on your latest change', value: 'card' },
      { label: 'Ideas for lessons', value: 'ideas' },
    ]);
    await run({ ask: kind === 'card' ? await cardAskFrom() : { kind }, preview: true });
  });
}

function describe({ isRetry, isChecking, characters, lines }: Writing): string {
  if (isChecking) return 'Answering its questions again, without their key…';
  if (characters === 0) return isRetry ? 'That reply was unusable. Asking again…' : 'Thinking…';
  const title = withoutIcons(withoutLinks(lines[0]?.slice(0, 100) ?? ''));
  return `Writing, ${characters} characters so far. ${title}`;
}
