import { allCards } from '../../core/cards/library';
import { remembered } from '../../core/figures';
import { createMatcher, type Matcher } from '../../library/triggers';
import type { Host } from '../host';

/**
 * Runs `work` with a matcher for all cards. Calls take turns, so that work is noticed in the order
 * in which it happened, and a matcher is never replaced while it is in use.
 */
export function withMatcher<Result>(
  host: Host,
  work: (matcher: Matcher) => Result | Promise<Result>,
): Promise<Result> {
  const shared = host.shared(createShared);
  const result = shared.turn.then(() => work(currentMatcher(host, shared)));
  shared.turn = result.catch(() => undefined);
  return result;
}

interface Shared {
  turn: Promise<unknown>;
  matcher?: Matcher;
  /** What the matcher was made from. It is the same array until a card changes. */
  cards?: ReturnType<typeof readTriggers>;
}

function createShared(): Shared {
  return { turn: Promise.resolve() };
}

const readTriggers = remembered('triggers', (context) =>
  allCards(context).filter((card) => (card.cues ?? card.triggers).length > 0),
);

function currentMatcher(host: Host, shared: Shared): Matcher {
  const cards = host.read(readTriggers);
  if (shared.matcher && shared.cards === cards) return shared.matcher;
  shared.matcher?.dispose();
  shared.cards = cards;
  return (shared.matcher = createMatcher(cards));
}
