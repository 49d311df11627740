import { UserError } from '../../calls/errors';
import type { Author, Results } from '../../formats/sessions/sessions';
import type { Context } from '../context';
import { MINUTE } from '../minute';
import { describe } from './describe';
import { appendLine, findFiled, sessionTopics, type Filed, type SessionName } from './files';
import type { DetailedSession } from './list';
import { momentAt } from './moments';
import { addedMinutes, sittingMillis } from './slices';
import { lastSeen, longestGap, partsOf, sittingLastSeen, trackedOf, type Timing } from './timing';
import { endPauses, lastMark, repeatMark } from './tracking';
import { close, settle, withTiming } from './writing';

/** Call it before choosing sessions to end, since a clock that was set back replaces them. */
export function settleSessions(context: Context): void {
  withTiming(context, () => undefined);
}

/**
 * The user ends the whole sitting, and an agent one topic of it. On a session that is already
 * closed, outputs and a note are added as a correction.
 */
export function endSession(
  context: Context,
  name: SessionName,
  { by, ...results }: { by: Exclude<Author, 'idle'> } & Results,
): DetailedSession {
  return withTiming(context, (timing) => {
    const { topic, id } = name;
    const open = settle(timing, topic, timing.now);
    if (open?.id === id) {
      const isWhole = by === 'app' && trackedOf(timing, open) !== undefined;
      if (isWhole) stopCounting(timing);
      for (const part of isWhole ? partsOf(timing) : [open]) {
        close(timing, part, { by, instant: timing.now, ...(part.topic === topic && results) });
      }
    } else if (results.outputs !== undefined || results.note !== undefined) {
      findSession(context, name);
      const moment = momentAt(timing.zone, timing.now);
      appendLine(context, topic, { id, event: 'correct', by, ...moment, ...results });
    }
    return describeAgain(timing, name);
  });
}

/** For a minute from now, what the user does is taken as tidying up and starts no sitting. */
export function keepQuiet(context: Context): void {
  withTiming(context, ({ tracking, now }) => {
    tracking.quietFrom = now;
  });
}

/** Ends the open sessions by `hook`, as of `at`, and returns them. */
export function closeAll(
  context: Context,
  { at = context.now, spareActive }: { at?: number; spareActive?: boolean },
): DetailedSession[] {
  return withTiming(context, (timing) => {
    const instant = Math.min(at, timing.now);
    const isSpared = (open: Filed) => {
      const isTimed = trackedOf(timing, open) !== undefined;
      if (isTimed && spareActive && isActive(timing, instant)) return true;
      const seen = isTimed ? sittingLastSeen(timing) : lastSeen(timing, open).instant;
      return instant < timing.now && seen > instant;
    };
    return sessionTopics(context)
      .flatMap((topic) => settle(timing, topic, instant) ?? [])
      .filter((open) => !isSpared(open))
      .map((open) => {
        close(timing, open, { by: 'hook', instant });
        return describeAgain(timing, open);
      });
  });
}

export function findSession(context: Context, { topic, id }: SessionName): Filed {
  const filed = findFiled(context, { topic, id });
  if (!filed) throw new UserError(`The topic ${topic} has no session ${id}.`, 'no-session');
  return filed;
}

/** The session as its file has it now, with what this command wrote. */
export function describeAgain(timing: Timing, name: SessionName): DetailedSession {
  const filed = findSession(timing.context, name);
  return { ...describe(timing, filed).session, activities: filed.activities };
}

/** Windows report once a minute, so the last sign may be that much later than the last known. */
function isActive(timing: Timing, instant: number): boolean {
  const mark = lastMark(timing.tracking);
  return mark !== undefined && instant - mark.at <= longestGap(timing) + MINUTE;
}

/** Ending by hand is itself a sign, and after it work in the project is no longer study. */
function stopCounting(timing: Timing): void {
  const { tracking, now } = timing;
  repeatMark(tracking, now);
  endPauses(tracking, now);
  tracking.allowance = { until: Math.min(tracking.allowance.until, now), anywhere: false };
  tracking.lastEnd = { at: now, minutes: addedMinutes(0, sittingMillis(timing)) };
  tracking.quietFrom = now;
}
