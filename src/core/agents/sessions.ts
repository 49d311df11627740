import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { slugOf } from '../../formats/words/slug';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import { confirmDebrief, debriefSchema } from '../lessons/debrief';
import { currentSitting } from '../lessons/debrief-scope';
import { sessionsSince } from '../lessons/sessions';
import { endSession, settleSessions } from '../sessions';
import { closeAll } from '../sessions/closing';

const ENDS_TAKEN = 'agents.endsTaken';
const MOST_REMEMBERED = 200;

export const endingSchema = z.object({
  topic: z.string().optional(),
  outputs: z.array(z.string()).optional(),
  note: z.string().optional(),
  debrief: debriefSchema.omit({ sitting: true }).optional(),
});

/** Ends the open sessions, or one topic's, and with a debrief also writes their log. */
export function endByAgent(context: Context, ending: z.infer<typeof endingSchema>) {
  const { topic, outputs, note, debrief } = ending;
  settleSessions(context);
  const open = sessionsSince(context, studyDay(context)).filter(
    (session) => session.open && (topic === undefined || slugOf(session.topic) === slugOf(topic)),
  );
  const last = open.findLast(({ lesson }) => lesson !== undefined) ?? open.at(-1);
  const sitting = last ? { lesson: last.lesson, day: last.day } : currentSitting(context);
  if (!sitting || (!last && !debrief))
    throw new UserError('No such session is open.', 'no-session');
  const sessions = open.map((each) => endSession(context, each, { by: 'agent', outputs, note }));
  return { sessions, ...(debrief && confirmDebrief(context, { ...debrief, sitting })) };
}

/** An agent's own session has ended: closes ours as of that instant, once for each `id`. */
export function takeSessionEnd(context: Context, { id, instant }: { id: string; instant: number }) {
  const taken = context.state.get<string[]>(ENDS_TAKEN) ?? [];
  if (taken.includes(id)) return;
  const closed = closeAll(context, { at: instant, spareActive: true });
  if (closed.length > 0) context.state.set(ENDS_TAKEN, [...taken, id].slice(-MOST_REMEMBERED));
}
