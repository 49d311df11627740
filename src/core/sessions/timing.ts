import type { Moment } from '../../formats/sessions/sessions';
import type { Clock } from '../calendar';
import type { Context } from '../context';
import { MINUTE } from '../minute';
import { findFiled, type Filed } from './files';
import { instantsIn, momentAt, type InstantOf } from './moments';
import { CLOCK_SLACK, gapMinutes, IDLE_LIMIT } from './rules';
import { activeSpans, lastMark, readTracking, type Tracked, type Tracking } from './tracking';

/** What it takes to say how far a session has come. Commands change `tracking` and save it. */
export interface Timing extends Clock {
  context: Context;
  tracking: Tracking;
  instantOf: InstantOf;
}

/** Given `now` and `tracking`, it reads neither, so a stored figure does not depend on them. */
export function readTiming(
  context: Context,
  now = context.now,
  tracking = readTracking(context),
): Timing {
  const { zone, settings } = context;
  return { context, now, zone, settings, tracking, instantOf: instantsIn(zone) };
}

export function trackedOf({ tracking }: Timing, { key }: Filed): Tracked | undefined {
  return tracking.sessions.find((tracked) => tracked.key === key);
}

/** The sessions of the sitting that is being timed. */
export function partsOf({ context, tracking }: Timing): Filed[] {
  return tracking.sessions.flatMap((tracked) => findFiled(context, tracked) ?? []);
}

export function longestGap({ settings }: Timing): number {
  return gapMinutes(settings) * MINUTE;
}

export function lastLine(timing: Timing, { start, activities }: Filed): Moment {
  return latest(timing, start, activities);
}

/** The last line, the last sign or the move to another topic, whichever is latest. */
export function lastSeen(timing: Timing, session: Filed): { moment: Moment; instant: number } {
  const moment = lastLine(timing, session);
  const instant = timing.instantOf(moment);
  const tracked = trackedOf(timing, session);
  if (!tracked) return { moment, instant };
  const counted = Math.max(
    lastMark(timing.tracking, tracked.key)?.at ?? 0,
    activeSpans(timing.tracking, tracked.key, longestGap(timing)).at(-1)?.to ?? 0,
  );
  if (counted < instant) return { moment, instant };
  return { moment: momentAt(tracked.zone, counted), instant: counted };
}

/** The last line or sign of the sitting, in any of its topics. */
export function sittingLastSeen(timing: Timing): number {
  const lines = partsOf(timing).map((part) => timing.instantOf(lastLine(timing, part)));
  return Math.max(lastMark(timing.tracking)?.at ?? 0, ...lines);
}

export function isOpenAt(timing: Timing, session: Filed, instant: number): boolean {
  if (!session.canBeOpen) return false;
  if (trackedOf(timing, session)) return instant - sittingLastSeen(timing) <= IDLE_LIMIT;
  const seen = lastSeen(timing, session).instant;
  // Another tool's times may be a model's guess, so only Etude's own are held to the clock.
  const slack = session.start.offset === undefined ? IDLE_LIMIT : CLOCK_SLACK;
  return instant - seen <= IDLE_LIMIT && seen - timing.now <= slack;
}

export function latest(timing: Timing, first: Moment, others: Moment[]): Moment {
  const isLater = (a: Moment, b: Moment): boolean =>
    a.offset === b.offset ? a.at >= b.at : timing.instantOf(a) >= timing.instantOf(b);
  return others.reduce((last, moment) => (isLater(moment, last) ? moment : last), first);
}
