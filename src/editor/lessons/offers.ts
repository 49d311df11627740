import { counted } from '../../formats/words/counted';
import type { ResultOf } from '../../service/api';
import { stackInSight } from '../setup/stack';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';

type Active = NonNullable<ResultOf<'lessons.list'>['active']>;

const START: Row = {
  id: 'start',
  label: 'Start a lesson',
  icon: 'play',
  command: ['etude.startLesson'],
};

/** Today always has a row for the next step of a lesson, or for starting one. */
export function offerLessons(shell: Shell): void {
  shell.offers.add(20, async (above) => {
    const { active, closed } = await shell.call('lessons.list');
    if (active) return [nextRow(active)];
    // Studying the user's own change teaches more than a track. Outside a repository, the open file
    // is offered instead.
    const studying = (await above).find(({ id }) => id === 'study')?.command?.[0];
    const wantsTrack = studying ? studying !== 'etude.studyChange' : closed.length === 0;
    const track = wantsTrack && (await trackRow(shell));
    return track ? [track, START] : [START];
  });
}

async function trackRow(shell: Shell): Promise<Row | undefined> {
  const stack = await stackInSight(shell);
  if (stack.length === 0) return undefined;
  const { tracks } = await shell.call('lessons.choices', { stack });
  const fitting = tracks.filter(({ topic, isSuggested }) => isSuggested && stack.includes(topic));
  const track = fitting.find(({ topic }) => topic === stack[0]) ?? fitting[0];
  if (!track) return undefined;
  const { id, title, topic, steps, summary } = track;
  return {
    id: 'track',
    label: `A short ${topic} lesson`,
    description: title,
    tooltip: [title, summary, counted(steps, 'step')].filter(Boolean).join('\n'),
    icon: 'library',
    command: ['etude.startLesson', { title, track: id }],
  };
}

function nextRow({ title, milestones }: Active): Row {
  const next = milestones.find(({ done }) => !done);
  if (next || milestones.length === 0) {
    const label = next ? 'Continue' : 'Plan the lesson';
    const description = next?.title ?? title;
    return { id: 'continue', label, description, icon: 'play', command: ['etude.openLesson'] };
  }
  const shown = { label: 'Finish the lesson', description: title, icon: 'pass' };
  return { id: 'finish', ...shown, command: ['etude.endSession', 'lesson'] };
}
