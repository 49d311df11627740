import type { ActivityKind } from '../../formats/sessions/activity-kinds';
import type { Context } from '../context';
import { MINUTE } from '../minute';
import { IDLE_LIMIT, type Allowance, type Pause } from './rules';

/** What all windows know of the sessions being timed. When one ends, its `end` line keeps the result. */
export interface Tracking {
  /** The marks of all sessions share one list, so no moment can belong to two of them. */
  marks: Mark[];
  pauses: Pause[];
  /** The open parts of the sitting, one a topic, in the order in which they began. */
  sessions: Tracked[];
  /** There is one for as long as `sessions` has any. */
  sitting?: {
    /** That of its first session. */
    key: string;
    /** The time of its parts that have closed already. */
    closedMillis: number;
  };
  allowance: Allowance;
  /** The user's last "End Session". */
  lastEnd?: { at: number; minutes: number };
  /** When the user last ended a sitting or its debrief. */
  quietFrom?: number;
  /** Time up to here is filed, so an earlier sign comes too late. */
  filedUntil?: number;
  /** What the clock had reached when it was set back. */
  setBackFrom?: number;
}

export interface Tracked {
  key: string;
  topic: string;
  id: string;
  /** Where the session took place. It may be closed after a flight. */
  zone: string;
  /** Set when timing joined a session under way: up to here, only its lines say what happened. */
  joinedAt?: number;
  files: string[];
  detail: string;
  loggedAt: Partial<Record<ActivityKind, number>>;
}

/** A sign that counted, and the session that it counted for. */
export interface Mark {
  at: number;
  key: string;
  kind: ActivityKind;
}

export interface Span {
  kind: string;
  from: number;
  to: number;
}

/** This is written once a minute, so the marks are stored as bare instants. */
type Stored = Omit<Tracking, 'marks'> & { marks: (Omit<Mark, 'at'> & { instants: number[] })[] };

const STATE_KEY = 'sessions.tracking';

export function readTracking(context: Context): Tracking {
  const stored = context.state.get<Stored>(STATE_KEY);
  if (!stored) return noTracking();
  const marks = stored.marks.flatMap(({ key, kind, instants }) =>
    instants.map((at) => ({ at, key, kind })),
  );
  const [first] = stored.sessions;
  return { sitting: first && { key: first.key, closedMillis: 0 }, ...stored, marks };
}

export function noTracking(): Tracking {
  return { sessions: [], marks: [], pauses: [], allowance: { until: 0, anywhere: false } };
}

export function saveTracking(context: Context, tracking: Tracking): void {
  const keys = new Set(tracking.sessions.map(({ key }) => key));
  const marks = thinned(tracking);
  // A closed session's marks stay while they still take time away from an open one.
  const since = marks.find(({ key }) => keys.has(key))?.at ?? Infinity;
  const stored: Stored = {
    ...tracking,
    marks: grouped(marks.filter(({ at }) => at >= since)),
    pauses: tracking.pauses.filter(([, to]) => to > Math.min(since, context.now - IDLE_LIMIT)),
  };
  const { allowance, quietFrom, filedUntil, setBackFrom } = stored;
  const isBlank = ![keys.size, allowance.until, quietFrom, filedUntil, setBackFrom].some(Boolean);
  context.state.set(STATE_KEY, isBlank ? undefined : stored);
}

export function sessionKey(topic: string, id: string): string {
  return `${topic}/${id}`;
}

/** The time from one mark to the next belongs to the first, unless it is too long or paused. */
export function activeSpans(tracking: Tracking, key: string, longestGap: number): Span[] {
  const spans: Span[] = [];
  inOrder(tracking.marks).forEach((mark, index, marks) => {
    const to = marks[index + 1]?.at ?? mark.at;
    if (mark.key !== key || to === mark.at || to - mark.at > longestGap) return;
    if (isPaused(tracking, mark.at, to)) return;
    const previous = spans.at(-1);
    if (previous?.to === mark.at && previous.kind === mark.kind) previous.to = to;
    else spans.push({ kind: mark.kind, from: mark.at, to });
  });
  return spans;
}

/** Of one session, or of all. */
export function lastMark({ marks }: Tracking, key?: string): Mark | undefined {
  let last: Mark | undefined;
  for (const mark of marks) {
    if (mark.key === (key ?? mark.key) && mark.at >= (last?.at ?? 0)) last = mark;
  }
  return last;
}

/** A command of the timer shows that the user was still at what they did last. */
export function repeatMark(tracking: Tracking, at: number): void {
  const last = lastMark(tracking);
  if (last) tracking.marks.push({ ...last, at });
}

export function endPauses({ pauses }: Tracking, instant: number): void {
  for (const pause of pauses) pause[1] = Math.min(pause[1], instant);
}

/**
 * Leaves about one mark a minute. No gap setting is under a minute, so a mark that is dropped lay
 * in time that counts anyway, and the total is the same in whatever order the marks came.
 */
function thinned(tracking: Tracking): Mark[] {
  const kept: Mark[] = [];
  inOrder(tracking.marks).forEach((mark, index, marks) => {
    const before = kept.at(-1);
    const after = marks[index + 1];
    const isSpare =
      before !== undefined &&
      after !== undefined &&
      isAlike(before, mark) &&
      isAlike(mark, after) &&
      after.at - before.at <= MINUTE &&
      !isPaused(tracking, before.at, after.at);
    if (!isSpare) kept.push(mark);
  });
  return kept;
}

function grouped(marks: Mark[]): Stored['marks'] {
  const groups = new Map<string, Stored['marks'][number]>();
  for (const { at, key, kind } of marks) {
    const group = groups.get(`${kind} ${key}`) ?? { key, kind, instants: [] };
    group.instants.push(at);
    groups.set(`${kind} ${key}`, group);
  }
  return [...groups.values()];
}

function inOrder(marks: Mark[]): Mark[] {
  return marks.toSorted(
    (a, b) => a.at - b.at || a.key.localeCompare(b.key) || a.kind.localeCompare(b.kind),
  );
}

function isAlike(a: Mark, b: Mark): boolean {
  return a.key === b.key && a.kind === b.kind;
}

function isPaused({ pauses }: Tracking, from: number, to: number): boolean {
  return pauses.some(([start, end]) => from < end && to > start);
}
