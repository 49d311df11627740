import type { Card } from '../../formats/library/types';
import { isMistake } from '../../formats/library/trigger-types';
import { shortHash } from '../../formats/words/slug';
import type { TriggerDay } from '../coach/history';
import type { Context } from '../context';
import { isSameProject, type ProjectFields } from '../projects/identity';

/** The counts are not mirrored to the learning folder, since git can give them again. */
const KEY = 'insights.commits';

/** What the user's commits in one project held. No code, path or message is kept. */
export interface CommitCounts extends ProjectFields {
  /** The `patternsHash` of each card that was looked for. Of any other, nothing is known. */
  cards: Record<string, string>;
  days: CommitDay[];
}

export interface CommitDay {
  day: string;
  /** Stands for the day's commits, so that it is counted afresh after a new one or a rebase. */
  hash: string;
  languages: Omit<TriggerDay, 'day'>[];
}

export function allCommitCounts(context: Context): CommitCounts[] {
  return context.state.get<CommitCounts[]>(KEY) ?? [];
}

export function saveCommitCounts(context: Context, counts: CommitCounts): void {
  const others = allCommitCounts(context).filter((each) => !isSameProject(each, counts));
  context.state.set(KEY, [...others, counts]);
}

export function dropCommitCounts(context: Context, owns: (counts: CommitCounts) => boolean): void {
  const kept = allCommitCounts(context).filter((counts) => !owns(counts));
  context.state.set(KEY, kept.length > 0 ? kept : undefined);
}

/** The triggers that a commit can show: no use, no diagnostic and no terminal error. */
export function mistakePatterns({ triggers }: Pick<Card, 'triggers'>) {
  return triggers.filter(isMistake).filter(({ kind }) => kind === 'code');
}

/** Changes with the card's patterns. Undefined if it has none. */
export function patternsHash(card: Pick<Card, 'triggers'>): string | undefined {
  const patterns = mistakePatterns(card);
  return patterns.length > 0 ? shortHash(JSON.stringify(patterns)) : undefined;
}
