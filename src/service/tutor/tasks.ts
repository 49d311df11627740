import { dirname } from 'node:path';
import * as z from 'zod';
import { askSchema } from '../../core/tutor/asks';
import { jobSchema } from '../../core/tutor/jobs';
import { addRequest, requireWaiting, settleRequest } from '../../core/tutor/requests';
import { codeOf, messageOf, UserError } from '../../calls/errors';
import { acceptReply } from '../../tutor/accept';
import { prepareJob } from '../../tutor/prepare';
import { roomFor } from '../../tutor/room';
import { describeProject } from '../git';
import type { Host } from '../host';
import { task } from '../task';
import { checkClaims, isSecondTry } from './checking';
import { claimTasks } from './claim-tasks';
import { readSubject } from './reading';

const askWithRoom = z.intersection(askSchema, z.object({ inputTokens: z.number().optional() }));

const FURTHER =
  'The request still waits. Follow these instructions, and send that reply with the same id. If you can start a subagent, give it only these two texts, and pass its reply on unchanged.';

export const tutorTasks = {
  /** `inputTokens` is the most tokens that the model accepts in a request. */
  prepare: task(askWithRoom, async (host, { inputTokens, ...ask }, { signal }) => {
    const room = roomFor(inputTokens);
    const subject = await readSubject(host, ask, { room, signal });
    const job = host.read((context) => prepareJob(context, ask, subject, room));
    if (job.target.kind !== 'card') return job;
    const { origin } = job.target;
    const folder = origin.folder ?? (origin.file && dirname(origin.file));
    if (folder) Object.assign(origin, await describeProject(folder));
    return job;
  }),

  /** With a `slot`, the outcome is kept for the page, which may be hidden just now. */
  accept: task(
    z.object({
      job: jobSchema,
      reply: z.string(),
      slot: z.string().optional(),
      isRetry: z.boolean().default(false),
    }),
    async (host, { job, reply, slot, isRetry }, { signal }) => {
      const findings = await checkClaims(job.target, reply, { isLastTry: () => isRetry, signal });
      return host.write((context) => {
        const outcome = acceptReply(context, job.target, reply, findings);
        if (slot !== undefined && outcome.kind !== 'further') {
          addRequest(context, { slot, label: job.label, outcome });
        }
        return outcome;
      });
    },
  ),

  /** `reply` is the object that the request's instructions describe, or its JSON. */
  answerRequest: task(z.object({ id: z.string(), reply: z.unknown() }), (host, input, { signal }) =>
    answerRequest(host, input, signal).catch((error: unknown) => {
      if (codeOf(error) !== 'garbled') throw error;
      const advice = 'The request still waits. Correct this and send the whole reply again.';
      throw new UserError(`${messageOf(error)} ${advice}`, 'garbled');
    }),
  ),

  ...claimTasks,
};

async function answerRequest(
  host: Host,
  { id, reply }: { id: string; reply: unknown },
  signal: AbortSignal,
) {
  const { target } = host.read((context) => requireWaiting(context, id)).job;
  const isLastTry = () => isSecondTry(host, id);
  const findings = await checkClaims(target, reply, { isLastTry, signal });
  return host.write((context) => {
    const outcome = acceptReply(context, requireWaiting(context, id).job.target, reply, findings);
    settleRequest(context, id, outcome);
    if (outcome.kind !== 'further') return outcome;
    // The job's target holds the key, which the agent must not be handed again.
    const { instructions, material } = outcome.job;
    return { kind: 'further' as const, id, next: FURTHER, instructions, material };
  });
}
