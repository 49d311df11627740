import type { Context } from '../context';
import { MINUTE } from '../minute';
import type { Filed } from './files';
import { IDLE_LIMIT, type Rules } from './rules';
import { addedMinutes, sittingMillis } from './slices';
import { recorderOf, rulesOf } from './study';
import { isOpenAt, partsOf, readTiming, sittingLastSeen, type Timing } from './timing';
import { endPauses, lastMark, repeatMark } from './tracking';
import { withTiming } from './writing';

/** What a window needs to draw the timer and to sort signs, with no further call. */
export interface Timer {
  rules: Rules;
  projectPath?: string;
  /** The open sitting. `topic` and `id` name the part of it that was used last. */
  session?: {
    topic: string;
    id: string;
    lesson?: string;
    minutes: number;
    paused: boolean;
    /** When it closes if nothing more happens. */
    closesAt: number;
  };
  /** The figure of a sitting that the user has just ended, and how long it stays in sight. */
  ended?: { minutes: number; until: number };
}

const ENDED_SHOWS_FOR = 5 * MINUTE;

export function readTimer(context: Context): Timer {
  const timing = recorderOf(readTiming(context));
  const timer = { rules: rulesOf(timing), projectPath: timing.lesson?.projectPath };
  const current = currentPart(timing);
  if (!current) return { ...timer, ended: justEnded(timing) };
  const session = {
    topic: current.topic,
    id: current.id,
    lesson: partsOf(timing).findLast(({ lesson }) => lesson !== undefined)?.lesson,
    minutes: addedMinutes(0, sittingMillis(timing)),
    paused: isPaused(timing),
    closesAt: sittingLastSeen(timing) + IDLE_LIMIT,
  };
  return { ...timer, session };
}

/** A pause lasts until the user resumes or the session closes as idle. */
export function pauseSession(context: Context): void {
  withTiming(context, (timing) => {
    const { tracking, now } = timing;
    if (!currentPart(timing) || isPaused(timing)) return;
    repeatMark(tracking, now);
    tracking.pauses.push([now, now + IDLE_LIMIT]);
    tracking.allowance.until = Math.min(tracking.allowance.until, now);
  });
}

export function resumeSession(context: Context): void {
  withTiming(context, (timing) => {
    const { tracking, now } = timing;
    if (!currentPart(timing) || !isPaused(timing)) return;
    endPauses(tracking, now);
    repeatMark(tracking, now);
    tracking.allowance.until = now + recorderOf(timing).lengthMinutes * MINUTE;
  });
}

/** Of the sitting's open sessions, the one with the latest sign. */
function currentPart(timing: Timing): Filed | undefined {
  const open = partsOf(timing).filter((part) => isOpenAt(timing, part, timing.now));
  const latest = lastMark(timing.tracking)?.key;
  return open.find(({ key }) => key === latest) ?? open.at(-1);
}

function justEnded({ tracking: { lastEnd, sitting, filedUntil }, now }: Timing): Timer['ended'] {
  if (!lastEnd || sitting || lastEnd.at !== filedUntil) return undefined;
  const until = lastEnd.at + ENDED_SHOWS_FOR;
  return lastEnd.at <= now && now < until ? { minutes: lastEnd.minutes, until } : undefined;
}

/** A pause that lies ahead began before the clock was set back. */
function isPaused({ tracking, now }: Timing): boolean {
  const reached = Math.max(now, lastMark(tracking)?.at ?? 0);
  return tracking.pauses.some(([from, to]) => from <= reached && reached < to);
}
