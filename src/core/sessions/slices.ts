import { writeOffset, type Moment } from '../../formats/sessions/sessions';
import { studyDay, studyDayOfWallTime, type Clock } from '../calendar';
import { MINUTE } from '../minute';
import type { Filed } from './files';
import { momentAt, wallMillis } from './moments';
import { lastLine, latest, longestGap, partsOf, trackedOf, type Timing } from './timing';
import { activeSpans, type Span, type Tracked } from './tracking';

/** Active time of one kind on one study day. */
export interface Slice extends Span {
  day: string;
}

/** A mistyped year must not become thousands of days of study. */
const LONGEST_SPAN = 7 * 24 * 60 * MINUTE;
const SECOND = 1000;

/** A session's active time, from the best source that there is. */
export function slicesOf(timing: Timing, session: Filed): Slice[] {
  if (session.intervals) {
    const start = timing.instantOf(session.start);
    const stored = session.intervals.map(([day, kind, from, to]) => {
      return { day, kind, from: start + from * SECOND, to: start + to * SECOND };
    });
    return corrected(timing, session, stored);
  }
  const tracked = trackedOf(timing, session);
  if (tracked) return corrected(timing, session, measure(timing, session, tracked));
  const end = session.correctedEnd ?? session.end ?? lastLine(timing, session);
  return slicesFromLines(timing, session, end);
}

/** The active time of a session that is being timed. */
export function measure(timing: Timing, session: Filed, tracked: Tracked): Slice[] {
  const spansOf = ({ key }: Tracked): Span[] =>
    activeSpans(timing.tracking, key, longestGap(timing)).map(({ kind, from, to }) => {
      return { kind, from: wholeSeconds(from), to: wholeSeconds(to) };
    });
  const unmeasured = unmeasuredPart(timing, session, tracked);
  const since = unmeasured.at(-1)?.to ?? 0;
  const measured = spansOf(tracked).flatMap((span) =>
    byDay({ ...timing, zone: tracked.zone }, { ...span, from: Math.max(span.from, since) }),
  );
  const others = unmeasured.length > 0 ? timing.tracking.sessions : [];
  const elsewhere = others.filter((other) => other !== tracked).flatMap(spansOf);
  const limit = session.end ? timing.instantOf(session.end) + MINUTE : Infinity;
  return endingBy([...outside(unmeasured, elsewhere), ...measured], limit);
}

/** The time of the sitting that is being timed, or of its parts before one. */
export function sittingMillis(timing: Timing, before?: Filed): number {
  let millis = timing.tracking.sitting?.closedMillis ?? 0;
  for (const part of partsOf(timing)) {
    if (part.key === before?.key) break;
    millis += millisOf(slicesOf(timing, part));
  }
  return millis;
}

/**
 * A sitting is rounded once. Each part gets what it adds to the rounded running total, so that the
 * parts add up to the figure on the timer.
 */
export function addedMinutes(before: number, millis: number): number {
  return Math.round((before + millis) / MINUTE) - Math.round(before / MINUTE);
}

export function millisOf(slices: Slice[]): number {
  return slices.reduce((sum, { from, to }) => sum + to - from, 0);
}

export function dayOf(clock: Clock, session: Filed): string {
  return session.day ?? studyDayOfWallTime(clock, session.start.at);
}

/** A clock that shows the time where the session took place. */
export function clockOf({ now, zone, settings }: Clock, { start: { at, offset } }: Filed): Clock {
  const isHere =
    offset === undefined || momentAt(zone, wallMillis(at) - offset * MINUTE).offset === offset;
  return { now, settings, zone: isHere ? zone : `UTC${writeOffset(offset)}` };
}

/** Another tool's session counts its span for as long as that tool writes to it. */
function unmeasuredPart(timing: Timing, session: Filed, tracked: Tracked): Slice[] {
  if (tracked.joinedAt === undefined) return [];
  const joined = momentAt(tracked.zone, tracked.joinedAt);
  const end = latest(timing, joined, [session.lastUnmeasured ?? joined]);
  return slicesFromLines(timing, session, end);
}

/** The time between a session's start and `end`, each part of the kind last logged before it. */
function slicesFromLines(timing: Timing, session: Filed, end: Moment): Slice[] {
  const start = timing.instantOf(session.start);
  const stop = Math.min(timing.instantOf(end), start + LONGEST_SPAN);
  const spans: Span[] = [];
  let current = { kind: session.activities[0]?.kind ?? 'other', from: start, to: stop };
  for (const activity of session.activities) {
    if (activity.kind === current.kind) continue;
    const from = Math.min(Math.max(timing.instantOf(activity), current.from), stop);
    spans.push({ ...current, to: from });
    current = { kind: activity.kind, from, to: stop };
  }
  const lasting = [...spans, current].filter(({ from, to }) => to > from);
  const day = dayOf(timing, session);
  if (day === studyDayOfWallTime(timing, end.at)) return lasting.map((span) => ({ ...span, day }));
  return lasting.flatMap((span) => byDay(clockOf(timing, session), span));
}

/** What Etude measured, cut short or made longer by a correction. */
function corrected(timing: Timing, session: Filed, slices: Slice[]): Slice[] {
  const { end, correctedEnd } = session;
  if (!end || !correctedEnd || correctedEnd.at === end.at) return slices;
  const from = Math.max(timing.instantOf(end), slices.at(-1)?.to ?? 0);
  const to = timing.instantOf(correctedEnd);
  if (to <= from) return endingBy(slices, to);
  const kind = slices.at(-1)?.kind ?? 'other';
  const added = { kind, from, to: Math.min(to, from + LONGEST_SPAN) };
  return [...slices, ...byDay(clockOf(timing, session), added)];
}

function endingBy(slices: Slice[], limit: number): Slice[] {
  return slices
    .filter(({ from }) => from < limit)
    .map((slice) => ({ ...slice, to: Math.min(slice.to, limit) }));
}

/** Cuts a span wherever the study day changes. */
function byDay(clock: Clock, span: Span): Slice[] {
  const slices: Slice[] = [];
  let { from } = span;
  while (from < span.to) {
    const day = studyDay(clock, from);
    const to = endOfDay(clock, day, from, span.to);
    slices.push({ kind: span.kind, day, from, to });
    from = to;
  }
  return slices;
}

/** The parts of the slices that none of the spans covers. */
function outside(slices: Slice[], spans: Span[]): Slice[] {
  const cut = (rest: Slice[], { from, to }: Span) =>
    rest.flatMap((slice) =>
      [
        { ...slice, to: Math.min(slice.to, from) },
        { ...slice, from: Math.max(slice.from, to) },
      ].filter((part) => part.from < part.to),
    );
  return spans.reduce(cut, slices);
}

/** Searching with `studyDay` keeps it the only place that knows when a day ends. */
function endOfDay(clock: Clock, day: string, from: number, limit: number): number {
  if (studyDay(clock, limit - 1) === day) return limit;
  let inside = Math.floor(from / MINUTE);
  let outside = Math.floor((limit - 1) / MINUTE);
  while (outside - inside > 1) {
    const middle = Math.floor((inside + outside) / 2);
    if (studyDay(clock, middle * MINUTE) === day) inside = middle;
    else outside = middle;
  }
  return outside * MINUTE;
}

function wholeSeconds(instant: number): number {
  return Math.floor(instant / SECOND) * SECOND;
}
