import { stackInSight } from '../setup/stack';
import { withoutIcons } from '../shell/messages';
import { askChoiceOrText, separator } from '../shell/prompts';
import type { Shell } from '../shell/shell';

/** A postponed lesson's file, or a subject with what the backlog says about it. */
export type Wanted =
  | { path: string }
  | {
      title: string;
      track?: string;
      topicId?: string;
      style?: string | null;
      repo?: string | null;
    };

const MOST_FUZZY = 3;

export async function askSubject(shell: Shell): Promise<Wanted> {
  const [{ postponed, backlog, tracks }, fuzzy] = await Promise.all([
    shell.call('lessons.choices', { stack: await stackInSight(shell) }),
    shell.call('insights.fuzzy'),
  ]);
  const trackOf = (item: { title: string }) => tracks.find(({ title }) => title === item.title);
  const listed = backlog.map(trackOf);
  const trackChoices = (isSuggested: boolean) =>
    tracks
      .filter((track) => track.isSuggested === isSuggested && !listed.includes(track))
      .map(({ id, title, topic, level, steps, summary, isCompleted }) => {
        const facts = [topic, level, `${steps} steps`];
        return choice(isCompleted ? 'pass' : 'library', { title, track: id }, facts, summary);
      });
  return askChoiceOrText<Wanted>({
    title: 'Start Lesson',
    placeholder: 'Pick a lesson, or type any subject',
    choices: [
      separator('postponed'),
      ...postponed.map(({ title, done, total, path }) =>
        choice('debug-pause', { title, path }, [`${done} of ${total} done`]),
      ),
      separator('still fuzzy'),
      ...fuzzy
        .slice(0, MOST_FUZZY)
        .map(({ title, lesson, day, topicId }) =>
          choice('history', { title, topicId }, [day], `Still fuzzy after “${lesson}”`),
        ),
      separator('backlog'),
      ...backlog.map((item) =>
        choice('inbox', item, [item.gap, item.effort], trackOf(item)?.summary),
      ),
      separator('suggested'),
      ...trackChoices(true),
      separator('library'),
      ...trackChoices(false),
    ],
    typed: (title) => ({
      label: '$(add) Make a lesson on this subject',
      detail: withoutIcons(title),
      value: { title },
    }),
  });
}

function choice(
  icon: string,
  value: Wanted & { title: string },
  facts: unknown[],
  detail?: string,
) {
  return {
    label: `$(${icon}) ${withoutIcons(value.title)}`,
    description: withoutIcons(facts.filter(Boolean).join(' · ')),
    detail: detail && withoutIcons(detail),
    value,
  };
}
