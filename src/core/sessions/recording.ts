import { UserError } from '../../errors';
import type { ActivityKind } from '../../formats/activity-kinds';
import { newSessionId } from '../../formats/sessions';
import { studyDay } from '../calendar';
import { MINUTE } from '../minute';
import type { Context } from '../context';
import { settle, withLedger, type SessionName } from './closing';
import { appendLine, recordsOf } from './files';
import { momentAt } from './moments';
import { lastLine, trackedOf, type Filed, type Ledger } from './progress';
import {
  allowanceAfter,
  canCount,
  GENERAL_TOPIC,
  IDLE_LIMIT,
  kindOf,
  topicFolder,
  topicOf,
  type Sign,
} from './rules';
import { readStudy, rulesOf, type Study } from './study';
import { sessionKey, type Tracked } from './tracking';

interface Recorder extends Ledger {
  study: Study;
}

const LOG_EVERY = 10 * MINUTE;
const MOST_FILES = 50;
const LONGEST_DETAIL = 300;
/** Closing the debrief and glancing at its log should not start the next session. */
const QUIET_AFTER_END = MINUTE;

const detailsByPlace = {
  page: 'Etude page',
  notes: 'Notes',
  project: 'Lesson project',
  elsewhere: 'Editor',
};

export function recordSigns(context: Context, signs: Sign[]): void {
  const timely = signs.map((sign) => ({ ...sign, at: Math.min(sign.at, context.now) }));
  record(context, (recorder) => {
    for (const sign of timely.sort((a, b) => a.at - b.at)) takeSign(recorder, sign);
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
      const id = open?.record.id ?? writeStart(recorder, topic, now, by);
      writeActivity(recorder, { topic, id }, now, { kind, detail, by });
      return { topic, id };
    }
    const tracked = track(recorder, topic, open, now);
    if (canCount(rulesOf(recorder, recorder.study), { at: now, place: 'page' })) {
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
    const { now, tracking, study } = recorder;
    const topic = study.lesson?.topic ?? GENERAL_TOPIC;
    const { key } = track(recorder, topic, settle(recorder, topic, now), now);
    for (const pause of tracking.pauses) pause[1] = Math.min(pause[1], now);
    tracking.marks.push({ at: now, key, kind: 'practice' });
    tracking.allowance = { until: now + study.lengthMinutes * MINUTE, anywhere: true };
  });
}

function record<Result>(context: Context, change: (recorder: Recorder) => Result): Result {
  return withLedger(context, (ledger) => change({ ...ledger, study: readStudy(context) }));
}

function takeSign(recorder: Recorder, sign: Sign): void {
  const rules = rulesOf(recorder, recorder.study);
  if (!canCount(rules, sign)) return;
  const { at, file } = sign;
  const topic = topicOf(rules, sign);
  const open = settle(recorder, topic, at);
  if (isTooLate(recorder, topic, open, at)) return;
  const kind = kindOf(sign);
  const tracked = track(recorder, topic, open, at);
  recorder.tracking.marks.push({ at, key: tracked.key, kind });
  recorder.tracking.allowance = allowanceAfter(rules, sign);
  tracked.detail = (sign.detail ?? file ?? detailsByPlace[sign.place]).slice(0, LONGEST_DETAIL);
  if (file !== undefined) tracked.files = [...new Set([...tracked.files, file])].slice(-MOST_FILES);
  if (at - (tracked.loggedAt[kind] ?? 0) < LOG_EVERY) return;
  tracked.loggedAt[kind] = at;
  const logged = Math.max(at, open ? recorder.instantOf(open.record.start) : at);
  writeActivity(recorder, tracked, logged, { kind, detail: tracked.detail, by: 'app' });
}

/** A window may report signs that belong to a session which has been closed since. */
function isTooLate(
  recorder: Recorder,
  topic: string,
  open: Filed | undefined,
  at: number,
): boolean {
  const { ended } = recorder.tracking;
  if (ended && (topic === ended.topic || topic === GENERAL_TOPIC)) {
    const isJustAfter = at >= ended.at && at < ended.at + QUIET_AFTER_END;
    if (open ? topic === ended.topic && at < ended.at : isJustAfter) return true;
  }
  if (open) return at < recorder.instantOf(open.record.start) - IDLE_LIMIT;
  const end = recordsOf(recorder.context, topic).at(-1)?.end;
  const closedAt = end ? recorder.instantOf(end) : 0;
  // An end in the future comes from a wrong clock or another zone, and must not block all timing.
  return at < closedAt + MINUTE && closedAt <= recorder.now;
}

function track(recorder: Recorder, topic: string, open: Filed | undefined, at: number): Tracked {
  const known = open && trackedOf(recorder, open);
  if (known) return known;
  const id = open?.record.id ?? writeStart(recorder, topic, at, 'app');
  const tracked: Tracked = {
    key: sessionKey(topic, id),
    topic,
    id,
    zone: recorder.zone,
    joinedAt: open && recorder.instantOf(lastLine(recorder, open.record)),
    files: [],
    detail: detailsByPlace.elsewhere,
    loggedAt: {},
  };
  recorder.tracking.sessions.push(tracked);
  return tracked;
}

function writeStart(
  recorder: Recorder,
  topic: string,
  instant: number,
  by: 'app' | 'agent' | 'hook',
): string {
  const { context } = recorder;
  const moment = momentAt(recorder.zone, instant);
  const id = newSessionId(moment.at, recordsOf(context, topic));
  const day = studyDay(recorder, instant);
  const lesson = lessonOf(recorder, topic);
  appendLine(context, topic, { id, event: 'start', ...moment, by, day, lesson });
  return id;
}

function writeActivity(
  recorder: Recorder,
  { topic, id }: SessionName,
  instant: number,
  activity: { kind: ActivityKind; detail: string; by: 'app' | 'agent' | 'hook' },
): void {
  const line = { id, ...momentAt(recorder.zone, instant), lesson: lessonOf(recorder, topic) };
  appendLine(recorder.context, topic, { event: 'activity', ...line, ...activity });
}

function lessonOf({ study: { lesson } }: Recorder, topic: string): string | undefined {
  return lesson?.topic === topic ? lesson.title : undefined;
}
