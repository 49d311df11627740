import { findItem } from '../cards/library';
import type { Context } from '../context';
import type { Place } from './records';

/** What the user did, as the coach sees it. */
export interface Work {
  source: 'commit' | 'file' | 'terminal';
  /** The cards whose triggers matched. */
  hits: { card: string; place: Place }[];
  /** The topics of the files that changed, each with one place that stands for it. */
  touches: { topic: string; lines: number; place: Place }[];
}

/** The topics of the changed files, and then those of the cards that matched. */
export function topicsIn(context: Context, { touches, hits }: Work): string[] {
  const hitTopics = hits.flatMap(({ card }) => findItem(context, card)?.item.topic ?? []);
  return [...new Set([...touches.map(({ topic }) => topic), ...hitTopics])];
}
