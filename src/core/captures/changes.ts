import { UserError } from '../../calls/errors';
import { addAnswer } from '../../formats/captures/capture';
import { removeSecrets } from '../../formats/secrets';
import type { Context } from '../context';
import { recordEvent } from '../events';
import { noteCopy } from '../projects/copies';
import { isSameProject } from '../projects/identity';
import { dropTrail, readTrails } from './fixes';
import { ignored, ignoredKeys, patchCapture, requireCapture, textAt } from './records';

/** Marks an error or learning as resolved, or a feature as built. A promoted one stays promoted. */
export function resolveCapture(context: Context, { id, fix }: { id: string; fix?: string }) {
  const capture = requireCapture(context, id);
  const { path, kind, status } = capture;
  const text = removeSecrets(fix ?? '').trim();
  if (text) {
    context.documents.write(path, addAnswer(textAt(context, path), kind, text));
    // The error may have come back in another project, whose files and commands the fix names.
    const trail = readTrails(context).find((each) => each.path === path);
    if (trail && !isSameProject(trail, capture)) noteCopy(context, { path, text }, trail);
  }
  if (!status.startsWith('promoted')) {
    patchCapture(context, path, { status: kind === 'feature' ? 'built' : 'resolved' });
  }
  dropTrail(context, path);
  return requireCapture(context, path);
}

/** Stops or resumes the recording of errors with this one's pattern key. */
export function setIgnored(context: Context, input: { id: string; ignored: boolean }): void {
  const { path, patternKey, status, id } = requireCapture(context, input.id);
  if (!patternKey) throw new UserError(`${id} has no pattern key, so no error is like it.`);
  if (ignoredKeys(context).has(patternKey) === input.ignored) return;
  recordEvent(context, ignored, { subject: patternKey, ignored: input.ignored });
  const [from, to] = input.ignored ? ['new', 'wont_fix'] : ['wont_fix', 'new'];
  if (status === from) patchCapture(context, path, { status: to });
  dropTrail(context, path);
}

/** Takes an offer out of Today for good. The capture's menu still has it. */
export function declineOffer(context: Context, { id, offer }: { id: string; offer: string }): void {
  const { path, declined } = requireCapture(context, id);
  if (offer === 'fix' || offer === 'reminder') dropTrail(context, path);
  else patchCapture(context, path, { declined: [...new Set([...declined, offer])] });
}
