import type { Level, Track } from '../../formats/library-types';
import { addToBacklog, isSameTitle, listBacklog } from '../backlog';
import { allTracks, findItem } from '../cards/library';
import type { Context } from '../context';
import { lessonKind } from '../lessons/records';
import { findTopic, levelsAbove, UNTRACKED_CONFIDENCE } from '../topics/knowledge';
import { closeness, needsOf, type Need } from './needs';

export interface Suggestion {
  track: string;
  title: string;
  topic: string;
  level: Level;
  reason: string;
  /** These three are as in the backlog. */
  gap: string;
  effort: string;
  style: 'hands-on' | 'reading';
}

const STEPS_A_SESSION = 4;
const LONGEST_QUOTE = 70;
const KINDS = {
  gap: { weight: 4, label: 'Your gap' },
  fuzzy: { weight: 3, label: 'Still fuzzy' },
  struggle: { weight: 2, label: 'You struggled with' },
};

/** The library's tracks, the most needed first, without those that the user has or has outgrown. */
export function suggestLessons(context: Context): Suggestion[] {
  const needs = needsOf(context);
  const lessons = context.documents.records(lessonKind).map(({ value }) => value);
  const titles = [...listBacklog(context), ...lessons].map(({ title }) => title);
  return allTracks(context)
    .filter(({ id }) => !lessons.some(({ track }) => track === id))
    .filter((track) => !titles.some((title) => isSameTitle(title, track.title)))
    .flatMap((track) => judge(context, track, needs) ?? [])
    .sort((a, b) => b.need - a.need || b.fit - a.fit)
    .map(({ suggestion }) => suggestion);
}

/** Returns the titles added. A track that is no longer suggested is left out. */
export function addSuggestions(context: Context, tracks: string[]): string[] {
  return suggestLessons(context)
    .filter(({ track }) => tracks.includes(track))
    .map(
      ({ title, gap, effort, style }) => addToBacklog(context, { title, gap, effort, style }).title,
    );
}

function judge(context: Context, track: Track, needs: Need[]) {
  const { id, title, topic, level } = track;
  const confidence = findTopic(context, topic)?.confidence;
  const stretch = levelsAbove(level, confidence ?? UNTRACKED_CONFIDENCE);
  if (stretch < 0 || confidence === 10) return undefined;

  const steps = track.steps.flatMap((step) => findItem(context, step)?.item ?? []);
  const stepTitles = steps.map((step) => step.title);
  const met = needs
    .map((need) => ({
      ...need,
      score: closeness(need, track, stepTitles) * KINDS[need.kind].weight,
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const sessions = Math.max(Math.ceil(steps.length / STEPS_A_SESSION), 1);
  const suggestion: Suggestion = {
    track: id,
    title,
    topic,
    level,
    reason: met.slice(0, 2).map(quote).join(' · ') || levelReason(topic, confidence, stretch),
    gap: met.find(({ kind }) => kind === 'gap')?.text.split('\n')[0] ?? topic,
    effort: sessions === 1 ? '1 session' : `${sessions} sessions`,
    style: steps.some(({ kind }) => kind === 'exercise') ? 'hands-on' : 'reading',
  };
  // Among equal needs: a topic on the map, then the user's own level, then the lower confidence.
  const fit = (confidence === undefined ? 0 : 100 - confidence) - stretch * 20;
  return { suggestion, fit, need: met.reduce((sum, { score }) => sum + score, 0) };
}

function quote({ kind, text }: Need): string {
  const letters = [...text.replace(/\s+/g, ' ')];
  const ending = letters.length > LONGEST_QUOTE ? '…' : '';
  return `${KINDS[kind].label}: ${letters.slice(0, LONGEST_QUOTE).join('')}${ending}`;
}

function levelReason(topic: string, confidence: number | undefined, stretch: number): string {
  if (confidence === undefined) return `Something new: ${topic} is not on your map`;
  return `${stretch === 0 ? 'At' : 'Above'} your level in ${topic} (${confidence}/10)`;
}
