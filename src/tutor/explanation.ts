import * as z from 'zod';
import { UserError } from '../calls/errors';
import { VERDICTS, type Outcome, type Target } from '../core/tutor/jobs';
import { citation, dropped, findCited, NO_TRUE_QUOTE, notSent } from './citations';
import { quote, type Subject } from './material';
import { garbled, prose, readReply } from './replies';
import { describeChange, type ShownChange } from './shown-change';

const point = z.object({ cites: citation, remark: prose(1000), verdict: z.enum(VERDICTS) });

export const explanationReply = z.object({ points: z.array(point).min(1).max(6) });

/** A faulty citation costs its point, and not the whole reply. */
const anyReply = z.object({
  points: z.array(point.extend({ cites: z.unknown().optional() })).max(20),
});

/** `words` is the user's `text` without the secrets of the code. */
export function explanationSubject(change: ShownChange, text: string, words: string): Subject {
  if (text.trim() === '') throw new UserError('Write your explanation first.');
  return {
    label: 'A check of your explanation',
    parts: [...describeChange(change), quote('Their explanation', words)],
    target: { kind: 'explanation', text, change },
  };
}

/** Keeps what the tutor says of the user's explanation only where it quotes the code. */
export function acceptExplanation(
  { text, change }: Target & { kind: 'explanation' },
  reply: unknown,
): Outcome {
  const written = readReply(anyReply, reply).points;
  const points = written.flatMap(({ cites, ...said }) => {
    const place = findCited(cites, change);
    return place ? { ...said, quote: place.quoted } : [];
  });
  if (points.length === 0) throw garbled(`points: ${NO_TRUE_QUOTE}`);
  const lost = dropped(written.length - points.length, 'point', 'that did not quote the code');
  return { kind: 'explanation', text, points, note: `${lost} ${notSent(change)}`.trim() };
}
