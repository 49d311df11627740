import * as z from 'zod';
import { activityKinds } from '../../formats/sessions/activity-kinds';
import { nothing } from '../inputs';
import { command, query } from '../use-case';
import { closeAll } from './closing';
import { correctionSchema, correctSession } from './correction';
import { listSessions, withActivities } from './list';
import { logActivity, recordSigns, startSession, takeUpLesson } from './recording';
import { signSchema, topicFolder } from './rules';
import { pauseSession, readTimer, resumeSession } from './timer';

export { activeTime } from './active-time';
export { endSession, keepQuiet, settleSessions } from './closing';
export type { Session } from './describe';
export { listDiscarded, listSessions, RECENT_DAYS, sittingsSince, withActivities } from './list';
export { logActivity, takeUpLesson } from './recording';
export { GENERAL_TOPIC } from './rules';
export { sittingsOf, splitOf, type Sitting } from './sittings';
export { readTimer } from './timer';

const author = z.enum(['app', 'agent', 'hook']).default('app');

export const useCases = {
  timer: query(nothing, readTimer),

  signs: command(z.object({ signs: z.array(signSchema) }), (context, { signs }) =>
    recordSigns(context, signs),
  ),
  start: command(nothing, startSession),
  takeUpLesson: command(nothing, takeUpLesson),
  pause: command(nothing, pauseSession),
  resume: command(nothing, resumeSession),

  activity: command(
    z.object({ topic: topicFolder, kind: z.enum(activityKinds), detail: z.string(), by: author }),
    logActivity,
  ),

  closeAll: command(
    z.object({ at: z.number().optional(), spareActive: z.boolean().optional() }).default({}),
    closeAll,
  ),

  correct: command(correctionSchema, correctSession),

  /** Oldest first. `limit` keeps the newest. */
  list: query(
    z
      .object({
        topic: z.string().optional(),
        fromDay: z.iso.date().optional(),
        toDay: z.iso.date().optional(),
        limit: z.number().int().positive().optional(),
      })
      .default({}),
    (context, { topic, fromDay = '0', toDay = '9999-12-31', limit = Infinity }) =>
      listSessions(context)
        .filter((session) => topic === undefined || session.topic === topic)
        .filter(({ day }) => fromDay <= day && day <= toDay)
        .slice(-limit)
        .map((session) => withActivities(context, session)),
  ),
};
