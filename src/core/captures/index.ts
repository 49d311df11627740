import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { nothing, requiredLine } from '../inputs';
import { command, query } from '../use-case';
import { declineOffer, resolveCapture, setIgnored } from './changes';
import { failedCommand } from './failures';
import { noteCommand } from './fixes';
import { retireId } from './ids';
import { captureNote, logCapture } from './logging';
import { listOffers, markDigestRead, readDigest, suggestedFix } from './offers';
import {
  captureFilter,
  captureKind,
  findCapture,
  ignoredKeys,
  listCaptures,
  patchCapture,
  requireCapture,
  textAt,
} from './records';
import { addCaptureToBacklog, addCaptureToReview } from './study';

export { recordFailure } from './failures';
export { listCaptures, listOccurrences } from './records';

/** `id` may also be a capture's path, which tells apart two with one id. */
const named = z.object({ id: z.string() });

export const kinds = [captureKind];

export const useCases = {
  list: query(captureFilter, (context, filter) => {
    const keys = ignoredKeys(context);
    return listCaptures(context, filter).map((capture) => ({
      ...capture,
      ignored: keys.has(capture.patternKey),
    }));
  }),

  /** `near` is the file that holds the link. */
  find: query(
    named.extend({ near: z.string().optional() }),
    (context, { id, near }) => findCapture(context, id, near) ?? null,
  ),

  log: command(captureNote, logCapture),

  noteCommand: command(
    failedCommand.extend({ savedFiles: z.array(z.string()).default([]) }),
    noteCommand,
  ),

  resolve: command(named.extend({ fix: z.string().max(100_000).optional() }), resolveCapture),

  suggestedFix: query(named, (context, { id }) =>
    suggestedFix(context, requireCapture(context, id).path),
  ),

  setStatus: command(
    named.extend({ status: requiredLine('The status') }),
    (context, { id, status }) =>
      patchCapture(context, requireCapture(context, id).path, { status }),
  ),

  setIgnored: command(named.extend({ ignored: z.boolean() }), setIgnored),

  addToBacklog: command(named, addCaptureToBacklog),

  addToReview: command(named, addCaptureToReview),

  /** Returns what `undoRemove` needs. */
  remove: command(named, (context, { id }) => {
    const { path, id: own } = requireCapture(context, id);
    const text = textAt(context, path);
    retireId(context, own);
    context.documents.remove(path);
    return { path, text };
  }),

  undoRemove: command(
    z.object({ path: z.string().regex(captureKind.paths), text: z.string() }),
    (context, { path, text }) => {
      if (textAt(context, path) !== '')
        throw new UserError(
          `${path} belongs to another capture now. The deleted one is in the trash.`,
        );
      context.documents.write(path, text);
    },
  ),

  offers: query(nothing, listOffers),

  decline: command(
    named.extend({ offer: z.enum(['fix', 'reminder', 'promotion', 'skill']) }),
    declineOffer,
  ),

  digest: query(nothing, readDigest),

  markDigestRead: command(nothing, markDigestRead),
};
