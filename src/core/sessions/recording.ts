import { UserError } from '../../calls/errors';
import type { ActivityKind } from '../../formats/sessions/activity-kinds';
import type { Context } from '../context';
import { MINUTE } from '../minute';
import { filedUnder, type Filed, type SessionName } from './files';
import {
  allowanceAfter,
  canCount,
  CLOCK_SLACK,
  GENERAL_TOPIC,
  IDLE_LIMIT,
  topicFolder,
  topicOf,
  type Sign,
} from './rules';
import { recorderOf, rulesOf, type Recorder } from './study';
import { endPauses, lastMark, readTracking, type Tracked } from './tracking';
import { settle, track, withTiming, writeActivity, writeStart } from './writing';

const LOG_EVERY = 10 * MINUTE;
const MOST_FILES = 50;
const LONGEST_DETAIL = 300;
/** Closing the debrief and glancing at its log should not start the next session. */
const QUIET_AFTER_END = MINUTE;

/** What is logged for a sign that does not say. */
const byPlace = {
  page: { kind: 'reading', detail: 'Etude page' },
  notes: { kind: 'summary', detail: 'Notes' },
  project: { kind: 'practice', detail: 'Lesson project' },
  elsewhere: { kind: 'practice', detail: 'Editor' },
} as const;

export function recordSigns(context: Context, signs: Sign[]): void {
  // Signs that waited in a window while the clock was set back go by the clock as it was.
  const isAhead = (at: number) => at > context.now + CLOCK_SLACK;
  const reached = lastMark(readTracking(context))?.at ?? 0;
  const waited = signs.filter(({ at }) => isAhead(at) && Math.abs(at - reached) < IDLE_LIMIT);
  if (!isAhead(reached) || waited.length === 0) return takeSigns(context, signs);
  takeSigns({ ...context, now: Math.max(reached, ...waited.map(({ at }) => at)) }, waited);
  const others = signs.filter((sign) => !waited.includes(sign));
  takeSigns(context, others);
}

/** The user asked for the active lesson, so the timer starts before its page is touched. */
export function takeUpLesson(context: Context): void {
  record(context, (recorder) => {
    const { now: at, lesson } = recorder;
    if (!lesson) return;
    const { topic, title, kind } = lesson;
    const sign = { at, place: 'page', topic, kind, detail: title } as const;
    if (!canCount(rulesOf(recorder), sign)) return;
    const open = settle(recorder, topic, at);
    const tracked = track(recorder, topic, open, at);
    // An activity line is what names the lesson in a session that began without it.
    if (open?.lesson === undefined) tracked.loggedAt = {};
    count(recorder, tracked, open, sign);
  });
}

/** Opens a session if the topic has none. One by `app` is the user's doing, and so counts as a sign. */
export function logActivity(
  context: Context,
  activity: { topic: string; kind: ActivityKind; detail: string; by?: 'app' | 'agent' | 'hook' },
): SessionName {
  const { topic, kind, detail, by = 'app' } = activity;
  if (!topicFolder.safeParse(topic).success) {
    throw new UserError(`"${topic}" cannot be the name of a topic's folder.`);
  }
  return record(context, (recorder) => {
    const { now } = recorder;
    const open = settle(recorder, topic, now);
    if (by !== 'app') {
      const id = open?.id ?? writeStart(recorder, topic, now, by);
      writeActivity(recorder, { topic, id }, now, { kind, detail, by });
      return { topic, id };
    }
    const tracked = track(recorder, topic, open, now);
    if (canCount(rulesOf(recorder), { at: now, place: 'page' })) {
      recorder.tracking.marks.push({ at: now, key: tracked.key, kind });
    }
    writeActivity(recorder, tracked, now, { kind, detail, by });
    tracked.loggedAt[kind] = now;
    return { topic, id: tracked.id };
  });
}

/** Starts a session by hand, or lets the one under way go on for another session length. */
export function startSession(context: Context): void {
  record(context, (recorder) => {
    const { now, tracking, lesson, lengthMinutes } = recorder;
    const topic = lesson?.topic ?? GENERAL_TOPIC;
    const { key } = track(recorder, topic, settle(recorder, topic, now), now);
    endPauses(tracking, now);
    tracking.marks.push({ at: now, key, kind: 'practice' });
    tracking.allowance = { until: now + lengthMinutes * MINUTE, anywhere: true };
  });
}

function record<Result>(context: Context, change: (recorder: Recorder) => Result): Result {
  return withTiming(context, (timing) => change(recorderOf(timing)));
}

function takeSigns(context: Context, signs: Sign[]): void {
  const timely = signs.map((sign) => ({ ...sign, at: Math.min(sign.at, context.now) }));
  record(context, (recorder) => {
    for (const sign of timely.sort((a, b) => a.at - b.at)) {
      const rules = rulesOf(recorder);
      if (!canCount(rules, sign)) continue;
      const topic = topicOf(rules, sign);
      const open = settle(recorder, topic, sign.at);
      if (isTooLate(recorder, topic, open, sign.at)) continue;
      count(recorder, track(recorder, topic, open, sign.at), open, sign);
    }
  });
}

function count(recorder: Recorder, tracked: Tracked, open: Filed | undefined, sign: Sign): void {
  const { at, file } = sign;
  const kind = sign.kind ?? byPlace[sign.place].kind;
  recorder.tracking.marks.push({ at, key: tracked.key, kind });
  recorder.tracking.allowance = allowanceAfter(rulesOf(recorder), sign);
  tracked.detail = (sign.detail ?? file ?? byPlace[sign.place].detail).slice(0, LONGEST_DETAIL);
  if (file !== undefined) tracked.files = [...new Set([...tracked.files, file])].slice(-MOST_FILES);
  if (at - (tracked.loggedAt[kind] ?? 0) < LOG_EVERY) return;
  tracked.loggedAt[kind] = at;
  const logged = Math.max(at, open ? recorder.instantOf(open.start) : at);
  writeActivity(recorder, tracked, logged, { kind, detail: tracked.detail, by: 'app' });
}

/** A window may report signs that belong to a session which has been closed since. */
function isTooLate(
  recorder: Recorder,
  topic: string,
  open: Filed | undefined,
  at: number,
): boolean {
  const { sitting, filedUntil = 0, quietFrom = -Infinity } = recorder.tracking;
  if (at < filedUntil) return true;
  if (!sitting && at < quietFrom + QUIET_AFTER_END && quietFrom <= recorder.now) return true;
  if (open) return at < recorder.instantOf(open.start) - IDLE_LIMIT;
  if (sitting) return false;
  const end = filedUnder(recorder.context, topic).at(-1)?.end;
  const closedAt = end ? recorder.instantOf(end) : 0;
  // An end in the future comes from a wrong clock or another zone, and must not block all timing.
  return at < closedAt + MINUTE && closedAt <= recorder.now;
}
