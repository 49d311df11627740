import type { ActivityKind } from './activity-kinds';
import { isObject, parseJson } from '../files/json';
import type { Parsed, Problem } from '../files/parsed';
import { freeName } from '../words/slug';

export type Author = 'app' | 'agent' | 'hook' | 'idle';

/**
 * A wall time, `YYYY-MM-DDTHH:MM`, and its offset in minutes east of UTC. Only Etude writes
 * offsets. Within a session that has been read, either every moment has one or none has.
 */
export interface Moment {
  at: string;
  offset?: number;
}

/** Other tools may use kinds and authors that Etude does not know, so these are any text. */
export interface Activity extends Authored {
  kind: string;
  detail: string;
}

interface Authored extends Moment {
  by: string;
}

/** Active time on one study day, in seconds from the session's start. */
export type Interval = [day: string, kind: string, from: number, to: number];

/** All that the lines with one id say. */
export interface SessionRecord extends Measurements, Results {
  id: string;
  start: Authored;
  /** The first `end` line, before any correction. */
  end?: Authored;
  correctedEnd?: Moment;
  /** In a session that an agent or another tool started, the last line that one of them wrote. */
  lastUnmeasured?: Moment;
  corrected: boolean;
  discarded: boolean;
  activities: Activity[];
  day?: string;
  lesson?: string;
  /** It began after the clock was set back, so others may bear the same times. */
  isAfterSetBack: boolean;
}

/** What Etude adds to the `end` line of a session that it timed. */
interface Measurements {
  files?: string[];
  intervals?: Interval[];
  /** Its share of the sitting's whole minutes. */
  activeMinutes?: number;
  /** The key of the session that began its sitting, if that is another one. */
  sitting?: string;
}

export type SessionLine = { id: string; by: Author } & Moment &
  (
    | { event: 'start'; day: string; lesson?: string; isAfterSetBack?: true }
    | { event: 'activity'; kind: ActivityKind; detail: string; lesson?: string }
    | ({ event: 'end' } & Measurements & Results)
    | ({ event: 'correct'; end?: Moment; discarded?: boolean } & Results)
  );

export interface Results {
  outputs?: string[];
  note?: string;
}

type Fields = Record<string, unknown>;

const TIME = /^\d{4}-\d\d-\d\d[T ]([01]\d|2[0-3]):[0-5]\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/;
const DATE = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/;
const OFFSET = /^[+-](0\d|1[0-4]):[0-5]\d$/;

/** Sessions in the order of their starts. No schema library: a file can have 100,000 lines. */
export function readSessions(lines: readonly string[]): Parsed<SessionRecord[]> {
  const sessions = new Map<string, SessionRecord>();
  const problems: Problem[] = [];
  lines.forEach((text, index) => {
    const trimmed = text.trim();
    const message = trimmed === '' ? undefined : takeLine(sessions, trimmed);
    if (message !== undefined) problems.push({ line: index + 1, message });
  });
  return { value: [...sessions.values()], problems };
}

/** The shared keys come first, in the order that other tools write them. */
export function writeSessionLine(line: SessionLine): string {
  const { id, event, at, by } = line;
  return JSON.stringify({ id, event, at, by, ...eventFields(line), offset: offsetOf(line) });
}

/** The start minute, with `-2`, `-3` where a session of the topic already has it. */
export function newSessionId(wallTime: string, taken: readonly { id: string }[]): string {
  const minute = wallTime.slice(0, 16).replace(':', '');
  return freeName(minute, (name) => taken.some(({ id }) => id === name));
}

export function readMoment(time: unknown, offset?: unknown): Moment | undefined {
  if (typeof time !== 'string') return undefined;
  const match = TIME.exec(time);
  if (!match || !isDate(time.slice(0, 10))) return undefined;
  const at = time.length === 16 && time[10] === 'T' ? time : time.slice(0, 16).replace(' ', 'T');
  return { at, offset: readOffset(match[4] ?? offset) };
}

export function writeOffset(minutes: number): string {
  const clock = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return (minutes < 0 ? '-' : '+') + clock;
}

function eventFields(line: SessionLine): Fields {
  switch (line.event) {
    case 'start':
      return { day: line.day, lesson: line.lesson, clock_set_back: line.isAfterSetBack };
    case 'activity':
      return { kind: line.kind, detail: oneLine(line.detail), lesson: line.lesson };
    case 'end': {
      const { outputs, note, activeMinutes, intervals, files, sitting } = line;
      const measured = { active_minutes: activeMinutes, intervals, files, sitting };
      return { outputs, note: oneLine(note), ...measured };
    }
    case 'correct': {
      const { end, outputs, note, discarded } = line;
      const offset = offsetOf(end);
      return { end_at: end?.at, outputs, note: oneLine(note), discarded, end_offset: offset };
    }
  }
}

/** Returns why the line was skipped, if it was. */
function takeLine(sessions: Map<string, SessionRecord>, text: string): string | undefined {
  const fields = parseJson(text).json;
  if (!isObject(fields)) return 'This line is not a JSON object.';
  const id = typeof fields.id === 'number' ? String(fields.id) : ifString(fields.id);
  if (!id) return 'This line has no "id".';
  const moment = readMoment(fields.at, fields.offset);
  if (!moment) return '"at" is not a time like 2026-03-08T20:30.';
  const event = wordOf(fields.event);
  const by = wordOf(fields.by ?? fields.closed_by) ?? '';
  const session = sessions.get(id);
  if (event === 'start') {
    if (session) return `Session ${id} has already started.`;
    sessions.set(id, startOf(id, { ...moment, by }, fields));
    return undefined;
  }
  if (!session) return `Session ${id} has no start.`;
  if (event === 'correct') return takeCorrection(session, fields);
  if (event !== 'activity' && event !== 'end') {
    return '"event" is not start, activity, end or correct.';
  }
  const line = { at: moment.at, offset: offsetIn(session, moment), by };
  if (session.lastUnmeasured && !session.end && !isMeasured(moment, by)) {
    session.lastUnmeasured = line;
  }
  if (event === 'activity') takeActivity(session, line, fields);
  else takeEnd(session, line, fields);
  return undefined;
}

function isMeasured({ offset }: Moment, by: string): boolean {
  return by === 'app' && offset !== undefined;
}

/** Lines with and without an offset would drift apart when they are read in another zone. */
function offsetIn({ start, end }: SessionRecord, { offset }: Moment): number | undefined {
  return start.offset === undefined ? undefined : (offset ?? (end ?? start).offset);
}

function startOf(id: string, start: Authored, fields: Fields): SessionRecord {
  const day = isDate(fields.day) ? fields.day : undefined;
  const lesson = ifString(fields.lesson);
  const lastUnmeasured = isMeasured(start, start.by) ? undefined : start;
  const blank = { corrected: false, discarded: false, activities: [] };
  const isAfterSetBack = fields.clock_set_back === true;
  return { id, start, day, lesson, lastUnmeasured, isAfterSetBack, ...blank };
}

function takeActivity(session: SessionRecord, { at, offset, by }: Authored, fields: Fields): void {
  const kind = wordOf(fields.kind) ?? 'other';
  session.activities.push({ at, offset, by, kind, detail: ifString(fields.detail) ?? '' });
  session.lesson ??= ifString(fields.lesson);
}

function takeEnd(session: SessionRecord, end: Authored, fields: Fields): void {
  // When another tool ended the session first, Etude's measurements come on a second end.
  const { intervals } = fields;
  if (Array.isArray(intervals) && intervals.every(isInterval)) session.intervals ??= intervals;
  session.activeMinutes ??= isWhole(fields.active_minutes) ? fields.active_minutes : undefined;
  session.sitting ??= ifString(fields.sitting);
  session.files ??= textsOf(fields.files);
  if (session.end) return;
  session.end = end;
  session.outputs ??= textsOf(fields.outputs);
  session.note ??= ifString(fields.note);
}

function takeCorrection(session: SessionRecord, fields: Fields): string | undefined {
  if (fields.end_at !== undefined && fields.end_at !== null) {
    const end = readMoment(fields.end_at, fields.end_offset);
    if (!end) return '"end_at" is not a time like 2026-03-08T20:30.';
    // A discard also sets an end, for tools that do not know discards. That end must not replace an
    // earlier trim.
    if (fields.discarded !== true)
      session.correctedEnd = { at: end.at, offset: offsetIn(session, end) };
    session.discarded = false;
  }
  if (typeof fields.discarded === 'boolean') session.discarded = fields.discarded;
  if ('outputs' in fields) session.outputs = textsOf(fields.outputs) ?? [];
  if ('note' in fields) session.note = ifString(fields.note) ?? '';
  session.corrected = true;
  return undefined;
}

function isInterval(value: unknown): value is Interval {
  if (!Array.isArray(value)) return false;
  const [day, kind, from, to] = value as unknown[];
  return isDate(day) && typeof kind === 'string' && isWhole(from) && isWhole(to) && from <= to;
}

function isWhole(value: unknown): value is number {
  return Number.isSafeInteger(value);
}

function isDate(value: unknown): value is string {
  if (typeof value !== 'string' || !DATE.test(value)) return false;
  const day = Number(value.slice(8));
  return day <= 28 || new Date(value).getUTCDate() === day;
}

function offsetOf(moment: Moment | undefined): string | undefined {
  return moment?.offset === undefined ? undefined : writeOffset(moment.offset);
}

function readOffset(value: unknown): number | undefined {
  if (value === 'Z') return 0;
  if (typeof value !== 'string' || !OFFSET.test(value)) return undefined;
  const minutes = Number(value.slice(1, 3)) * 60 + Number(value.slice(4));
  return value.startsWith('-') ? -minutes : minutes;
}

function ifString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function wordOf(value: unknown): string | undefined {
  return ifString(value)?.trim().toLowerCase();
}

function textsOf(value: unknown): string[] | undefined {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : undefined;
}

function oneLine(text: string | undefined): string | undefined {
  return text?.replace(/\s+/g, ' ').trim();
}
