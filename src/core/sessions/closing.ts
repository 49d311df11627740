import { UserError } from '../../errors';
import type { Author, Interval, Moment, Results } from '../../formats/sessions';
import { MINUTE } from '../minute';
import type { Context } from '../context';
import { describe } from './describe';
import { appendLine, recordsOf, sessionFiles } from './files';
import { withActivities, type DetailedSession } from './list';
import { momentAt } from './moments';
import {
  isOpenAt,
  lastLine,
  lastSeen,
  longestGap,
  measure,
  openLedger,
  trackedOf,
  type Filed,
  type Ledger,
} from './progress';
import { clockOf } from './slices';
import { lastMark } from './timeline';
import { saveTracking, sessionKey } from './tracking';

export interface SessionName {
  topic: string;
  id: string;
}

/** Every command that writes sessions runs in here, so that those left idle are closed. */
export function withLedger<Result>(context: Context, change: (ledger: Ledger) => Result): Result {
  const ledger = openLedger(context);
  const result = change(ledger);
  for (const topic of new Set(ledger.tracking.sessions.map((session) => session.topic))) {
    settle(ledger, topic, ledger.now);
  }
  saveTracking(context, ledger.tracking);
  return result;
}

/** Closes what had gone idle by `instant`, and gives the topic's open session, if one is left. */
export function settle(ledger: Ledger, topic: string, instant: number): Filed | undefined {
  const records = recordsOf(ledger.context, topic);
  let open: Filed | undefined;
  for (const record of records) {
    const session = { topic, record };
    if (isOpenAt(ledger, session, records, instant)) open = session;
    else if (!record.end) closeIdle(ledger, session);
    else if (trackedOf(ledger, session) && !record.intervals) addMeasurements(ledger, session);
  }
  const { tracking } = ledger;
  const count = tracking.sessions.length;
  tracking.sessions = tracking.sessions.filter(
    (session) => session.topic !== topic || session.id === open?.record.id,
  );
  if (count > 0 && tracking.sessions.length === 0) tracking.allowance.anywhere = false;
  return open;
}

/** On a session that is already closed, outputs and a note are added as a correction. */
export function endSession(
  context: Context,
  name: SessionName,
  { by, ...results }: { by: Exclude<Author, 'idle'> } & Results,
): DetailedSession {
  return withLedger(context, (ledger) => {
    const { topic, id } = name;
    const open = settle(ledger, topic, ledger.now);
    if (open?.record.id === id) {
      if (by === 'app') stopCounting(ledger, open);
      close(ledger, open, { by, instant: ledger.now, ...results });
    } else if (results.outputs !== undefined || results.note !== undefined) {
      findSession(context, name);
      const moment = momentAt(ledger.zone, ledger.now);
      appendLine(context, topic, { id, event: 'correct', by, ...moment, ...results });
    }
    return describeAgain(ledger, name);
  });
}

/** Ends the open sessions by `hook`, as of `at`, and returns them. */
export function closeAll(
  context: Context,
  { at = context.now, spareActive }: { at?: number; spareActive?: boolean },
): DetailedSession[] {
  return withLedger(context, (ledger) => {
    const instant = Math.min(at, ledger.now);
    return sessionFiles(context).flatMap(({ topic }) => {
      const open = settle(ledger, topic, instant);
      if (!open || (spareActive && isActive(ledger, open, instant))) return [];
      const wentOnLater = instant < ledger.now && lastSeen(ledger, open).instant > instant;
      if (wentOnLater) return [];
      close(ledger, open, { by: 'hook', instant });
      return [describeAgain(ledger, { topic, id: open.record.id })];
    });
  });
}

export function findSession(context: Context, { topic, id }: SessionName): Filed {
  const record = recordsOf(context, topic).find((each) => each.id === id);
  if (!record) throw new UserError(`The topic ${topic} has no session ${id}.`, 'no-session');
  return { topic, record };
}

export function describeAgain(ledger: Ledger, name: SessionName): DetailedSession {
  const records = recordsOf(ledger.context, name.topic);
  const { session } = describe(ledger, findSession(ledger.context, name), records);
  return withActivities(ledger.context, session);
}

/** Windows report once a minute, so the last sign may be that much later than the last known. */
function isActive(ledger: Ledger, { topic, record }: Filed, instant: number): boolean {
  const mark = lastMark(ledger.tracking, sessionKey(topic, record.id));
  return mark !== undefined && instant - mark.at <= longestGap(ledger) + MINUTE;
}

/** Ending by hand is itself a sign, and after it work in the project is no longer study. */
function stopCounting({ tracking, now }: Ledger, { topic, record }: Filed): void {
  const last = lastMark(tracking, sessionKey(topic, record.id));
  if (last) tracking.marks.push({ ...last, at: now });
  tracking.allowance = { until: Math.min(tracking.allowance.until, now), anywhere: false };
  tracking.ended = { topic, at: now };
  for (const pause of tracking.pauses) pause[1] = Math.min(pause[1], now);
}

function closeIdle(ledger: Ledger, session: Filed): void {
  const { topic, record } = session;
  const { instant, moment } = lastSeen(ledger, session);
  const tracked = trackedOf(ledger, session);
  const mark = tracked && lastMark(ledger.tracking, tracked.key);
  if (tracked && mark && moment.at !== lastLine(ledger, record).at) {
    const line = { id: record.id, by: 'app', kind: mark.kind, detail: tracked.detail } as const;
    appendLine(ledger.context, topic, { ...line, event: 'activity', ...moment });
  }
  close(ledger, session, { by: 'idle', instant, moment });
}

/** Another tool ended a session that Etude was timing. Of two ends, the first still counts. */
function addMeasurements(ledger: Ledger, session: Filed): void {
  const moment = session.record.end;
  if (moment) close(ledger, session, { by: 'app', instant: ledger.instantOf(moment), moment });
}

function close(
  ledger: Ledger,
  session: Filed,
  ending: { by: Author; instant: number; moment?: Moment } & Results,
): void {
  const { topic, record } = session;
  const { by, outputs, note } = ending;
  const tracked = trackedOf(ledger, session);
  const instant = Math.max(ending.instant, ledger.instantOf(lastLine(ledger, record)));
  const { at, offset } =
    ending.moment ?? momentAt(tracked?.zone ?? clockOf(ledger, record).zone, instant);
  const start = ledger.instantOf(record.start);
  const ended = { ...record, end: record.end ?? { at, offset, by } };
  const intervals =
    tracked &&
    measure(ledger, ended, tracked).map(({ day, kind, from, to }): Interval => {
      return [day, kind, (from - start) / 1000, (to - start) / 1000];
    });
  const files = tracked?.files.length ? tracked.files : undefined;
  const line = { id: record.id, at, offset, by, outputs, note, intervals, files };
  appendLine(ledger.context, topic, { event: 'end', ...line });
}
