import type { Track } from '../../formats/library/types';
import { counted } from '../../formats/words/counted';
import { addToBacklog, isSameTitle, listBacklog } from '../backlog';
import { allTracks, findItem } from '../cards/library';
import type { Context } from '../context';
import { lessonKind } from '../lessons/records';
import { confidenceOf } from '../topics/confidence';
import { levelsAbove } from '../topics/knowledge';
import { byFit, judgeTracks, type Fit } from './fit';

const STEPS_A_SESSION = 4;

/** The library's tracks, the most needed first, without those that the user has or has outgrown. */
export function suggestLessons(context: Context, stack: string[] = []) {
  const fitOf = judgeTracks(context, stack);
  const lessons = context.documents.records(lessonKind).map(({ value }) => value);
  const titles = [...listBacklog(context), ...lessons].map(({ title }) => title);
  return allTracks(context)
    .filter(({ id }) => !lessons.some(({ track }) => track === id))
    .filter((track) => !titles.some((title) => isSameTitle(title, track.title)))
    .flatMap((track) => {
      const confidence = confidenceOf(context, track.topic);
      const stretch = levelsAbove(track.level, confidence);
      return stretch < 0 || confidence === 10 ? [] : { track, stretch, ...fitOf(track) };
    })
    .sort(byFit)
    .map(({ track, ...fit }) => describe(context, track, fit));
}

/** Returns the titles added. A track that is no longer suggested is left out. */
export function addSuggestions(context: Context, { tracks }: { tracks: string[] }): string[] {
  return suggestLessons(context)
    .filter(({ track }) => tracks.includes(track))
    .map(
      ({ title, gap, effort, style }) => addToBacklog(context, { title, gap, effort, style }).title,
    );
}

/** `gap`, `effort` and `style` are as in the backlog. */
function describe(context: Context, track: Track, { needs, reason }: Fit) {
  const { id, title, topic, level } = track;
  const steps = track.steps.flatMap((step) => findItem(context, step)?.item ?? []);
  const hasExercise = steps.some(({ kind }) => kind === 'exercise');
  const sessions = Math.max(Math.ceil(steps.length / STEPS_A_SESSION), 1);
  return {
    track: id,
    title,
    topic,
    level,
    reason,
    gap: needs.find(({ kind }) => kind === 'gap')?.text.split('\n')[0] ?? topic,
    effort: counted(sessions, 'session'),
    style: hasExercise ? ('hands-on' as const) : ('reading' as const),
  };
}
