import { MINUTE } from '../minute';
import type { Filed } from './files';
import { addedMinutes, dayOf, millisOf, sittingMillis, slicesOf, type Slice } from './slices';
import { isOpenAt, lastSeen, trackedOf, type Timing } from './timing';

/** Times are `YYYY-MM-DDTHH:MM` on the clock of the place where the session took place. */
export interface Session {
  key: string;
  /** The key of the session that began its sitting, which may be its own. */
  sitting: string;
  id: string;
  topic: string;
  /** The title of the lesson that it was for. */
  lesson?: string;
  day: string;
  start: string;
  end: string | null;
  /** The last activity or sign: the likely end of a session that a hook closed much later. */
  lastActive: string;
  minutes: number;
  open: boolean;
  validated: boolean;
  endedBy: string | null;
  /** The kinds of its activities, each once. */
  kinds: string[];
  /** False for another tool's session, whose lines do not say where it took place. */
  hasOffset: boolean;
  files: string[];
  outputs: string[];
  note?: string;
}

/** A slice with its share of the session's whole minutes. */
export type Share = Slice & { minutes: number };

export interface TimedSession {
  session: Session;
  record: Pick<Filed, 'start' | 'isAfterSetBack' | 'discarded'>;
  slices: Share[];
}

export function describe(timing: Timing, filed: Filed): TimedSession {
  const { key, start, isAfterSetBack, discarded } = filed;
  const slices = slicesOf(timing, filed);
  const open = isOpenAt(timing, filed, timing.now);
  const lastActive = lastSeen(timing, filed).moment.at;
  const tracked = trackedOf(timing, filed);
  const session: Session = {
    key,
    sitting: filed.sitting ?? (tracked && timing.tracking.sitting?.key) ?? key,
    id: filed.id,
    topic: filed.topic,
    lesson: filed.lesson,
    day: dayOf(timing, filed),
    start: start.at,
    end: open ? null : ((filed.correctedEnd ?? filed.end)?.at ?? lastActive),
    lastActive,
    minutes: minutesOf(timing, filed, millisOf(slices)),
    open,
    validated: filed.corrected || filed.end?.by === 'agent',
    endedBy: open ? null : (filed.end?.by ?? 'idle'),
    kinds: [...new Set(filed.activities.map(({ kind }) => kind))],
    hasOffset: start.offset !== undefined,
    files: filed.files ?? tracked?.files ?? [],
    outputs: filed.outputs ?? [],
    note: filed.note,
  };
  const record = { start, isAfterSetBack, discarded };
  return { session, record, slices: sharedOut(session.minutes, slices) };
}

function minutesOf(timing: Timing, filed: Filed, millis: number): number {
  if (trackedOf(timing, filed)) return addedMinutes(sittingMillis(timing, filed), millis);
  const { intervals, activeMinutes = Infinity } = filed;
  // After a trim, the minutes on the end line no longer fit.
  const fits = intervals !== undefined && Math.abs(activeMinutes - millis / MINUTE) < 1;
  return fits ? activeMinutes : addedMinutes(0, millis);
}

function sharedOut(minutes: number, slices: Slice[]): Share[] {
  const rate = minutes / (millisOf(slices) || 1);
  let millis = 0;
  return slices.map((slice) => {
    const before = Math.round(millis * rate);
    millis += slice.to - slice.from;
    return { ...slice, minutes: Math.round(millis * rate) - before };
  });
}
