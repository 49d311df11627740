import type { ActivityKind } from '../../formats/sessions/activity-kinds';
import {
  newSessionId,
  type Author,
  type Interval,
  type Moment,
  type Results,
} from '../../formats/sessions/sessions';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import { MINUTE } from '../minute';
import { appendLine, filedUnder, type Filed, type SessionName } from './files';
import { momentAt } from './moments';
import { CLOCK_SLACK, IDLE_LIMIT } from './rules';
import { addedMinutes, clockOf, measure, millisOf, sittingMillis } from './slices';
import { recorderOf, type Recorder } from './study';
import {
  isOpenAt,
  lastLine,
  lastSeen,
  partsOf,
  readTiming,
  sittingLastSeen,
  trackedOf,
  type Timing,
} from './timing';
import { lastMark, saveTracking, sessionKey, type Tracked } from './tracking';

/** A clock that was wrong by a year must not mark every session of that year. */
const SET_BACK_REACH = 24 * 60 * MINUTE;

/** Every command that writes sessions runs in here, so that those left idle are closed. */
export function withTiming<Result>(context: Context, change: (timing: Timing) => Result): Result {
  const timing = readTiming(context);
  followClockBack(timing);
  const result = change(timing);
  settleSitting(timing, timing.now);
  saveTracking(context, timing.tracking);
  return result;
}

/** Closes what had gone idle by `instant`, and gives the topic's open session, if one is left. */
export function settle(timing: Timing, topic: string, instant: number): Filed | undefined {
  settleSitting(timing, instant);
  let open: Filed | undefined;
  for (const session of filedUnder(timing.context, topic)) {
    if (isOpenAt(timing, session, instant)) open = session;
    else if (!session.end) closeIdle(timing, session);
  }
  return open;
}

/** Makes the topic's open session, or a new one, a part of the sitting. */
export function track(
  recorder: Recorder,
  topic: string,
  open: Filed | undefined,
  at: number,
): Tracked {
  const known = open && trackedOf(recorder, open);
  if (known) return known;
  const id = open?.id ?? writeStart(recorder, topic, at, 'app');
  const tracked: Tracked = {
    key: sessionKey(topic, id),
    topic,
    id,
    zone: recorder.zone,
    joinedAt: open && recorder.instantOf(lastLine(recorder, open)),
    files: [],
    detail: 'Editor',
    loggedAt: {},
  };
  recorder.tracking.sessions.push(tracked);
  recorder.tracking.sitting ??= { key: tracked.key, closedMillis: 0 };
  return tracked;
}

export function writeStart(recorder: Recorder, topic: string, instant: number, by: Author): string {
  const { context, tracking } = recorder;
  const moment = momentAt(recorder.zone, instant);
  const id = newSessionId(moment.at, filedUnder(context, topic));
  const behind = (tracking.setBackFrom ?? 0) - instant;
  appendLine(context, topic, {
    id,
    event: 'start',
    ...moment,
    by,
    day: studyDay(recorder, instant),
    lesson: lessonOf(recorder, topic),
    isAfterSetBack: (behind > 0 && behind < SET_BACK_REACH) || undefined,
  });
  return id;
}

export function writeActivity(
  recorder: Recorder,
  { topic, id }: SessionName,
  instant: number,
  activity: { kind: ActivityKind; detail: string; by: Author },
): void {
  const line = { id, ...momentAt(recorder.zone, instant), lesson: lessonOf(recorder, topic) };
  appendLine(recorder.context, topic, { event: 'activity', ...line, ...activity });
}

export function close(
  timing: Timing,
  session: Filed,
  ending: { by: Author; instant: number; moment?: Moment } & Results,
): void {
  const { by, outputs, note } = ending;
  const tracked = trackedOf(timing, session);
  const instant = Math.max(ending.instant, timing.instantOf(lastLine(timing, session)));
  const { at, offset } =
    ending.moment ?? momentAt(tracked?.zone ?? clockOf(timing, session).zone, instant);
  const measured = tracked && release(timing, session, tracked, instant);
  const line = { id: session.id, at, offset, by, outputs, note, ...measured };
  appendLine(timing.context, session.topic, { event: 'end', ...line });
}

/** Takes a session out of the sitting, and gives what its end line says of it. */
function release(timing: Timing, session: Filed, tracked: Tracked, instant: number) {
  const { tracking } = timing;
  const { key, closedMillis } = tracking.sitting ?? { key: tracked.key, closedMillis: 0 };
  const slices = measure(timing, session, tracked);
  const start = timing.instantOf(session.start);
  tracking.sitting = { key, closedMillis: closedMillis + millisOf(slices) };
  tracking.filedUntil = Math.max(tracking.filedUntil ?? 0, instant);
  untrack(timing, (each) => each === tracked);
  return {
    activeMinutes: addedMinutes(closedMillis, millisOf(slices)),
    intervals: slices.map(({ day, kind, from, to }): Interval => {
      return [day, kind, (from - start) / 1000, (to - start) / 1000];
    }),
    files: tracked.files.length > 0 ? tracked.files : undefined,
    sitting: key === tracked.key ? undefined : key,
  };
}

function untrack({ tracking }: Timing, isOver: (tracked: Tracked) => boolean): void {
  if (!tracking.sessions.some(isOver)) return;
  tracking.sessions = tracking.sessions.filter((tracked) => !isOver(tracked));
  if (tracking.sessions.length > 0) return;
  tracking.sitting = undefined;
  tracking.marks = [];
  tracking.allowance.anywhere = false;
}

function settleSitting(timing: Timing, instant: number): void {
  const parts = partsOf(timing);
  // Closing a part writes a line, which must not make the next one look busy.
  const over = parts.filter((part) => !isOpenAt(timing, part, instant));
  for (const part of over) {
    const { end: moment, intervals } = part;
    if (!moment) closeIdle(timing, part);
    // Another tool ended a session that Etude was timing. Of two ends, the first still counts.
    else if (!intervals)
      close(timing, part, { by: 'app', instant: timing.instantOf(moment), moment });
  }
  const open = parts.filter((part) => !over.includes(part)).map((part) => trackedOf(timing, part));
  untrack(timing, (tracked) => !open.includes(tracked));
}

function closeIdle(timing: Timing, session: Filed): void {
  const { instant, moment } = lastSeen(timing, session);
  const tracked = trackedOf(timing, session);
  const mark = tracked && lastMark(timing.tracking, tracked.key);
  if (tracked && mark && moment.at !== lastLine(timing, session).at) {
    const line = { id: session.id, by: 'app', kind: mark.kind, detail: tracked.detail } as const;
    appendLine(timing.context, session.topic, { ...line, event: 'activity', ...moment });
  }
  if (moment.offset !== undefined) noteSetBack(timing, instant);
  close(timing, session, { by: 'idle', instant, moment });
}

/** A session's times cannot run backwards, so its sitting goes on in a new one. */
function followClockBack(timing: Timing): void {
  const { tracking, now } = timing;
  const reached = Math.max(lastMark(tracking)?.at ?? 0, tracking.filedUntil ?? 0);
  if (!noteSetBack(timing, reached)) return;
  settleSitting(timing, sittingLastSeen(timing));
  const { sitting, allowance, pauses } = tracking;
  const mark = lastMark(tracking);
  const current = tracking.sessions.find(({ key }) => key === mark?.key) ?? tracking.sessions[0];
  const closedMillis = sittingMillis(timing);
  const kept = { ...allowance, until: Math.max(0, allowance.until - (reached - now)) };
  for (const part of partsOf(timing)) closeIdle(timing, part);
  tracking.allowance = kept;
  tracking.pauses =
    current && pauses.some(([, to]) => to > reached) ? [[now, now + IDLE_LIMIT]] : [];
  tracking.filedUntil = tracking.lastEnd = tracking.quietFrom = undefined;
  if (!sitting || !current) return;
  tracking.sitting = { ...sitting, closedMillis };
  const { key } = track(recorderOf(timing), current.topic, undefined, now);
  if (mark) tracking.marks.push({ ...mark, key, at: now });
}

function noteSetBack({ tracking, now }: Timing, reached: number): boolean {
  if (reached <= now + CLOCK_SLACK) return false;
  tracking.setBackFrom = Math.max(tracking.setBackFrom ?? 0, reached);
  return true;
}

function lessonOf({ lesson }: Recorder, topic: string): string | undefined {
  return lesson?.topic === topic ? lesson.title : undefined;
}
