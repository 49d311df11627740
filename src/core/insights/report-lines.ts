import { counted } from '../../formats/words/counted';
import { durationText } from '../../formats/words/duration';
import { LESSON_STATUSES, type Lesson } from '../../formats/lessons/lesson';
import type { Entry, Sections } from '../../formats/reports/report';
import type { Context } from '../context';
import { readNow } from '../status/now';
import type { Figures } from './figures';
import { listFuzzy } from './fuzzy';
import type { Stick } from './stick';
import { findWritten } from './written';

const MOST_STICKS = 5;
const MOST_STEPS = 2;
const OBSERVATIONS: Partial<Record<Stick['verdict'], string>> = {
  stopped: 'has not appeared since its card',
  fewer: 'has appeared less often since its card',
  more: 'has appeared more often since its card',
  unclear: 'shows no clear change since its card',
};

export function reportSections(
  context: Context,
  figures: Figures,
  lessons: Lesson[],
  keyLearnings: string[],
): Sections {
  const { fromDay, sessions, minutes, byTopic, struggles, gaps } = figures;
  const otherTopics = byTopic
    .filter(({ name }) => !lessons.some(({ title, topicId }) => name === (topicId ?? title)))
    .map(({ name, minutes }) => `${name} — ${durationText(minutes)}`);
  return {
    Summary: [
      ['Sessions', String(sessions)],
      ['Time invested', durationText(minutes)],
      ['Lessons', lessonCounts(lessons)],
    ],
    'Topics Covered': [...lessons.map(lessonLine), ...otherTopics],
    'Key Learnings': keyLearnings,
    'Recurring Struggles': struggles.filter((each) => each.lastSeen >= fromDay).map(struggleLine),
    'Gap Progress': gaps.map(gapLine),
    Patterns: patternLines(figures),
    'Learning Intelligence': findWritten(context) && intelligenceLines(figures),
    'Suggested Next Steps': nextSteps(context, figures),
  };
}

function lessonCounts(lessons: Lesson[]): string {
  const counts = LESSON_STATUSES.flatMap((wanted) => {
    const count = lessons.filter(({ status }) => status === wanted).length;
    return count > 0 ? `${count} ${wanted.replace('_', ' ')}` : [];
  });
  return counts.join(', ') || 'none';
}

function lessonLine({ title, status, milestones }: Lesson): string {
  const done = milestones.filter((milestone) => milestone.done).length;
  return `${title} (${status.replace('_', ' ')}) — ${done}/${milestones.length} milestones`;
}

function gapLine({ gap, state, lessons }: Figures['gaps'][number]): string {
  return `${gap} — ${state}${lessons.length > 0 ? ` (${lessons.slice(0, 3).join('; ')})` : ''}`;
}

function patternLines(figures: Figures): string[] {
  const { recall, sessions, minutes, activeDays, byTopic, byActivity, results } = figures;
  const percent = (share: number) => `${Math.round(share * 100)}%`;
  const leading = (rows: { name: string; minutes: number }[]) =>
    rows
      .slice(0, 3)
      .map((row) => `${row.name} (${durationText(row.minutes)})`)
      .join(', ');
  const scored = results.filter(({ total }) => total);
  const shares = scored.reduce((sum, { score, total }) => sum + (score ?? 0) / (total ?? 1), 0);
  const { first, later } = figures.ownCode;
  return [
    first.asked > 0 &&
      `On your own code, got ${first.right} of ${counted(first.asked, 'question')} right at the first try`,
    later.asked > 0 &&
      `On your own code, got ${later.right} of ${counted(later.asked, 'later question')} right`,
    recall.asked > 0 &&
      `Recalled ${recall.recalled} of ${counted(recall.asked, 'due question')} (${percent(recall.recalled / recall.asked)}), against a target of ${percent(recall.target)}`,
    scored.length > 0 &&
      `Scored ${percent(shares / scored.length)} on average in ${counted(scored.length, 'checked attempt')}`,
    ...figures.sticks.flatMap(stickLine).slice(0, MOST_STICKS),
    ...figures.errors
      .map(({ title, total }) => `Met “${title}” again: ${total} times in all`)
      .slice(0, 3),
    sessions > 0 &&
      `Studied on ${counted(activeDays, 'day')}, for ${durationText(Math.round(minutes / sessions))} a session on average`,
    byTopic.length > 1 && `Most time by topic: ${leading(byTopic)}`,
    byActivity.length > 1 && `Most time by activity: ${leading(byActivity)}`,
  ].filter((line) => line !== false);
}

function intelligenceLines({ struggles, strengths, gaps }: Figures): Entry[] {
  return [
    ...struggles
      .filter(({ isPointedOut, isCrossTopic }) => isPointedOut || isCrossTopic)
      .map((struggle): Entry => ['Keeps coming back', struggleLine(struggle)]),
    ...strengths.map(({ theme }): Entry => ['Confirmed strength', theme]),
    ...gaps.flatMap(({ gap, difficulty }): Entry[] =>
      difficulty ? [['Difficulty', `${gap}: ${difficulty}`]] : [],
    ),
  ];
}

function nextSteps(context: Context, { struggles, gaps, fading }: Figures): string[] {
  const { suggestion } = readNow(context);
  const untouched = gaps.filter(
    ({ state, gap }) => state === 'untouched' && gap !== suggestion.subject,
  );
  return [
    [suggestion.text],
    struggles.filter((each) => each.isPointedOut).map(({ theme }) => `Take a lesson on “${theme}”`),
    listFuzzy(context).map(({ text }) => `Revisit “${text}”, which is still fuzzy`),
    fading.cards.map(({ title }) => `Review “${title}”, which is fading`),
    untouched.map(({ gap }) => `Start a lesson on ${gap}`),
  ].flatMap((steps) => steps.slice(0, MOST_STEPS));
}

function struggleLine({ theme, sessions, topics }: Figures['struggles'][number]): string {
  return `${theme} (${counted(sessions, 'session')}, ${counted(topics, 'topic')})`;
}

function stickLine({ title, verdict, before, after, unit, source }: Stick): string[] {
  const observation = OBSERVATIONS[verdict];
  const line = source === 'commits' ? 'committed line' : 'changed line';
  const noun = unit === 'lines' ? line : 'active day';
  const side = ({ hits, exposure }: Stick['before']) => `${hits} in ${counted(exposure, noun)}`;
  return observation
    ? [`The mistake in “${title}” ${observation}: ${side(before)} before, ${side(after)} after`]
    : [];
}
