import * as z from 'zod';
import { UserError } from '../../errors';
import { readMoment, type Moment, type SessionRecord } from '../../formats/sessions';
import type { Context } from '../context';
import { describeAgain, endSession, findSession } from './closing';
import { appendLine } from './files';
import type { DetailedSession } from './list';
import { instantsIn, momentAt } from './moments';
import { openLedger } from './progress';
import { topicFolder } from './rules';
import { clockOf } from './slices';

export const correctionSchema = z.object({
  topic: topicFolder,
  id: z.string(),
  /** `restore` undoes a trim or a discard. */
  action: z.enum(['confirm', 'trim', 'discard', 'restore']),
  /** For `trim`: the real end, `YYYY-MM-DDTHH:MM`. */
  endAt: z.string().optional(),
  outputs: z.array(z.string()).optional(),
  note: z.string().optional(),
  by: z.enum(['app', 'agent']).default('app'),
});
type Correction = z.infer<typeof correctionSchema>;

/** A session that is still open is ended first. */
export function correctSession(context: Context, correction: Correction): DetailedSession {
  const { topic, id, by, outputs, note } = correction;
  endSession(context, correction, { by });
  const change = changeOf(context, findSession(context, correction).record, correction);
  const line = { id, by, outputs, note, ...momentAt(context.zone, context.now), ...change };
  appendLine(context, topic, { event: 'correct', ...line });
  return describeAgain(openLedger(context), correction);
}

function changeOf(
  context: Context,
  record: SessionRecord,
  { action, endAt }: Correction,
): { end?: Moment; discarded?: boolean } {
  switch (action) {
    case 'confirm':
      return {};
    case 'trim':
      return { end: realEnd(context, record, endAt) };
    case 'discard':
      return { end: record.start, discarded: true };
    case 'restore':
      return { end: record.end, discarded: false };
  }
}

function realEnd(context: Context, record: SessionRecord, text = ''): Moment {
  const moment = readMoment(text);
  if (!moment) throw new UserError(`"${text}" is not a time like ${record.start.at}.`);
  const { zone } = clockOf(context, record);
  const instantOf = instantsIn(zone);
  const instant = instantOf(moment);
  if (instant < instantOf(record.start)) {
    throw new UserError(`The session cannot end before its start, ${record.start.at}.`);
  }
  if (instant > context.now) throw new UserError(`${moment.at} is in the future.`);
  const end = momentAt(zone, instant);
  return record.start.offset === undefined ? { at: end.at } : end;
}
