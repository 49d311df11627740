import type { Context } from '../../context';
import type { EventKind } from '../../events';
import type { Fields, Held } from '../held';
import type { ProjectFields } from '../identity';

/** A record's project. An older one may have an absolute `folder` in place of an identity. */
export type Owned = ProjectFields & { folder?: string };

/** What erasers share. One that comes later in the list sees what the earlier ones found. */
export interface Forgetting {
  held: Held;
  owns: (record: Owned) => boolean;
  snippets: Set<string>;
  /** The titles of the captures that go. */
  captures: Set<string>;
  /** The own cards that go, by id. */
  cards: Map<string, { title: string; summary: string }>;
}

/** Each function gives what is left, or undefined for nothing. It is asked about every version. */
export interface Erasure {
  document?: (path: string, text: string) => string | undefined;
  event?: (event: Fields) => Fields | undefined;
  sessionLine?: (line: Fields, topic: string) => Fields;
  /** Changes what only the store has. */
  state?: (context: Context) => void;
}

/** One kind of record that Etude keeps of a project. */
export interface Eraser {
  /** These make the list of projects that can be forgotten. */
  records?: (held: Held, context: Context) => Owned[];
  plan: (forgetting: Forgetting, context: Context) => Erasure;
}

/** For events that carry `projectFields` or a `folder`: those of the project go whole. */
export function eventsOf(kind: EventKind<Owned>): Eraser {
  return {
    records: (held) => held.events(kind),
    plan: ({ held, owns }) => ({ event: dropping(held.events(kind).filter(owns)) }),
  };
}

/** Erases these events, and leaves any other as it is. */
export function dropping(events: { id: string }[]): Erasure['event'] {
  const ids = new Set<unknown>(events.map(({ id }) => id));
  return (event) => (ids.has(event.id) ? undefined : event);
}
