import * as z from 'zod';
import type { Track } from '../../formats/library/types';
import { cutOff } from '../../formats/words/shorten';
import { findItem } from '../cards/library';
import type { Context } from '../context';
import { knownConfidences } from '../topics/confidence';
import { findTopic, levelsAbove } from '../topics/knowledge';
import { EVERYONES_TOPIC } from './catalog';
import { closeness, namesTopic, needsOf, type Need } from './needs';

/** The topics of the user's open files and folders, the main one first. */
export const inSight = z.object({ stack: z.array(z.string()).max(1000).default([]) });

/** How well a track suits the user. */
export interface Fit {
  /** The needs that it meets, the closest first. */
  needs: (Need & { score: number })[];
  need: number;
  /** Its topic is in the stack, has a confidence, or is one that the user said they lack. */
  isRelated: boolean;
  /** Lower for a topic that matters more: by the stack, then by the lower confidence. */
  place: number;
  reason: string;
}

const PLACES_A_LEVEL = 3;
const LONGEST_QUOTE = 70;
/** What the user said they lack counts for more than what their logs suggest. */
const KINDS = {
  gap: { weight: 4, label: 'Your gap' },
  fuzzy: { weight: 3, label: 'Still fuzzy' },
  struggle: { weight: 2, label: 'You struggled with' },
};

export function judgeTracks(context: Context, stack: string[]): (track: Track) => Fit {
  const all = needsOf(context);
  const confidences = knownConfidences(context);
  return (track) => {
    const { topic } = track;
    const needs = all.length > 0 ? needsMet(context, track, all) : [];
    const confidence = confidences.get(topic);
    const isInStack = stack.includes(topic);
    // "Concurrency" in a Go project is no reason to lead with JavaScript.
    const isNeeded = needs.some((need) => stack.length === 0 || namesTopic(need, topic));
    // Both come after every confidence from 0 to 10.
    const unknown = topic === EVERYONES_TOPIC ? 11 : 12;
    return {
      needs,
      need: needs.reduce((sum, { score }) => sum + score, 0),
      isRelated: isInStack || isNeeded || confidence !== undefined,
      place: isInStack ? stack.indexOf(topic) : stack.length + (confidence ?? unknown),
      reason:
        needs.slice(0, 2).map(quote).join(' · ') ||
        (confidence === undefined
          ? `${isInStack ? 'You work with' : 'Something new:'} ${topic}`
          : levelReason(context, track, confidence)),
    };
  };
}

/** A related track comes first, then a needed one, then one on a main topic near the user's level. */
export function byFit(a: Fit & { stretch: number }, b: Fit & { stretch: number }): number {
  return Number(b.isRelated) - Number(a.isRelated) || b.need - a.need || costOf(a) - costOf(b);
}

/** The framework's track a level up beats that of a stray script. Too easy is worse than too hard. */
function costOf({ place, stretch }: Fit & { stretch: number }): number {
  // The main language leads even when its only track is a level up.
  if (place === 0 && stretch === 1) return 0.5;
  return place + PLACES_A_LEVEL * (stretch < 0 ? 0.5 - stretch : stretch);
}

function needsMet(context: Context, track: Track, needs: Need[]): Fit['needs'] {
  const stepTitles = track.steps.flatMap((step) => findItem(context, step)?.item.title ?? []);
  return needs
    .map((need) => ({
      ...need,
      score: closeness(need, track, stepTitles) * KINDS[need.kind].weight,
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

function quote({ kind, text }: Need): string {
  return `${KINDS[kind].label}: ${cutOff(text, LONGEST_QUOTE)}`;
}

function levelReason(context: Context, { topic, level }: Track, confidence: number): string {
  const stretch = levelsAbove(level, confidence);
  const relation = stretch === 0 ? 'At' : stretch > 0 ? 'Above' : 'Below';
  const mark = findTopic(context, topic) ? '' : ', estimated';
  return `${relation} your level in ${topic} (${confidence}/10${mark})`;
}
