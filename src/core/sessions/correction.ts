import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { durationText } from '../../formats/words/duration';
import { readMoment, type Moment } from '../../formats/sessions/sessions';
import { addDays } from '../calendar';
import type { Context } from '../context';
import { MINUTE } from '../minute';
import { describeAgain, endSession, findSession, settleSessions } from './closing';
import { appendLine, type Filed } from './files';
import { listDiscarded, listSessions, type DetailedSession } from './list';
import { instantsIn, momentAt } from './moments';
import { topicFolder } from './rules';
import { clockOf } from './slices';
import { readTiming } from './timing';

export const correctionSchema = z.object({
  topic: topicFolder,
  id: z.string(),
  /** Only `extend` may move the end past the recorded one. `restore` undoes a discard, or else a trim. */
  action: z.enum(['confirm', 'trim', 'extend', 'discard', 'restore']),
  /** For `trim` and `extend`: the real end, as `HH:MM` or `YYYY-MM-DDTHH:MM`. */
  endAt: z.string().optional(),
  /** Whether it is for every session of the named one's sitting. */
  reach: z.enum(['session', 'sitting']).default('session'),
  outputs: z.array(z.string()).optional(),
  note: z.string().optional(),
  by: z.enum(['app', 'agent']).default('app'),
});
type Correction = z.infer<typeof correctionSchema>;

type Change = (session: Filed) => { end?: Moment; discarded?: boolean };

const TYPED_END = /^(?:(\d{4}-\d\d-\d\d)[T\s]+)?(\d\d?)[:.](\d\d)\s*(?:([ap])\.?m\.?)?$/i;

/** A session that is still open is ended first. */
export function correctSession(context: Context, correction: Correction): DetailedSession {
  const { by, outputs, note } = correction;
  settleSessions(context);
  const names = correction.reach === 'sitting' ? sittingOf(context, correction) : [correction];
  for (const name of names) endSession(context, name, { by });
  const sessions = names.map((name) => findSession(context, name));
  const change = changeOf(context, sessions, correction);
  for (const session of sessions) {
    const line = { id: session.id, by, outputs, note, ...momentAt(context.zone, context.now) };
    appendLine(context, session.topic, { event: 'correct', ...line, ...change(session) });
  }
  return describeAgain(readTiming(context), correction);
}

/** The sessions that are listed in one row with the named one. */
function sittingOf(context: Context, name: Correction) {
  const { sitting } = describeAgain(readTiming(context), name);
  const list = findSession(context, name).discarded ? listDiscarded : listSessions;
  return list(context).filter((session) => session.sitting === sitting);
}

function changeOf(context: Context, sessions: Filed[], correction: Correction): Change {
  switch (correction.action) {
    case 'confirm':
      return () => ({});
    case 'trim':
    case 'extend':
      return moveEnd(context, sessions, correction);
    case 'discard':
      return ({ start }) => ({ end: start, discarded: true });
    case 'restore':
      return ({ end, correctedEnd = end, discarded }) => {
        return { end: discarded ? correctedEnd : end, discarded: false };
      };
  }
}

function moveEnd(context: Context, sessions: Filed[], correction: Correction): Change {
  const [first] = sessions;
  if (!first) return () => ({});
  const { zone } = clockOf(context, first);
  const instantOf = instantsIn(zone);
  const recordedEnd = ({ start, end = start }: Filed) => instantOf(end);
  const furthest = (session: Filed) =>
    Math.max(recordedEnd(session), instantOf(session.correctedEnd ?? session.start));
  const last = sessions.reduce((a, b) => (furthest(b) >= furthest(a) ? b : a));
  const ended = momentAt(zone, furthest(last)).at;

  const moment = readEnd(correction.endAt ?? '', first.start.at, ended);
  const instant = instantOf(moment);
  if (instant < instantOf(first.start)) {
    throw new UserError(`The session cannot end before its start, ${readable(first.start.at)}.`);
  }
  if (instant > context.now) throw new UserError(`${readable(moment.at)} is in the future.`);
  if (instant > furthest(last) && correction.action === 'trim') {
    const added = durationText(Math.round((instant - furthest(last)) / MINUTE));
    const message = `The session ended at ${readable(ended)}, so ${readable(moment.at)} would add ${added}. Extend it if that is right.`;
    throw new UserError(message, 'would-lengthen');
  }
  return (session) => {
    const wanted = session === last ? instant : Math.min(instant, recordedEnd(session));
    const end = momentAt(zone, Math.max(wanted, instantOf(session.start)));
    return { end: session.start.offset === undefined ? { at: end.at } : end };
  };
}

/** A time with no day is on the day of the start, or on the next if the session ran past midnight. */
function readEnd(text: string, start: string, end: string): Moment {
  const [, day, hours = '', minutes, half] = TYPED_END.exec(text.trim()) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const time = `${String(hour).padStart(2, '0')}:${minutes}`;
  const startDay = start.slice(0, 10);
  const isNextDay = time < start.slice(11) && !end.startsWith(startDay);
  const typed = `${day ?? (isNextDay ? addDays(startDay, 1) : startDay)}T${time}`;
  const moment = readMoment(typed) ?? readMoment(text.trim());
  if (!moment)
    throw new UserError(`"${text}" is not a time like ${end.slice(11)} or ${readable(end)}.`);
  return moment;
}

function readable(wallTime: string): string {
  return wallTime.replace('T', ' ');
}
