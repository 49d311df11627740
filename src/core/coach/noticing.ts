import type { Context } from '../context';
import { countWork } from './history';
import { considerOffer } from './offers';
import { tallyChange, type FileChange } from './tally';
import { noteSightings } from './tracking';
import { topicsIn, type Work } from './work';

interface Noticed {
  work: Work;
  changes: FileChange[];
  /** The user is debugging or in Zen mode. The work is counted, and nothing is offered. */
  isBusy: boolean;
}

/** Counts the work, and offers a card on it if the time is right. */
export function noticeWork(context: Context, { work, changes, isBusy }: Noticed): void {
  const newLines = changes.map((change) => tallyChange(context, change, work.source));
  if (work.source === 'terminal') {
    const hits = Object.fromEntries(work.hits.map(({ card }) => [card, 1]));
    countWork(context, 'terminal', { lines: 0, hits });
  }
  if (work.source !== 'file' || newLines.some((count) => count > 0)) {
    noteSightings(context, topicsIn(context, work));
  }
  if (!isBusy && (work.source === 'commit' || work.hits.length > 0)) considerOffer(context, work);
}
