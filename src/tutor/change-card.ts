import * as z from 'zod';
import { storablePlace } from '../core/coach/taught';
import type { Further, Target } from '../core/tutor/jobs';
import { citation, findCited, NO_TRUE_QUOTE } from './citations';
import { fact, type Subject } from './material';
import { cardReply, garbled, readReply } from './replies';
import { secondJob } from './second-answer';
import { describeChange, type ShownChange } from './shown-change';

/** With less room than this, four questions would not fit the rest of the context either. */
const SMALL_ROOM = 12_000;

const [choice] = cardReply.in.shape.questions.element.options;

/** A server that enforces a schema lets the model write no field that it leaves out. */
export const changeReply = cardReply.in.omit({ docs: true }).extend({
  questions: z
    .array(z.object({ cites: citation, ...choice.shape }))
    .min(1)
    .max(5),
});

/** A faulty citation costs its question, and not the whole reply. */
const citing = z.object({
  questions: z.array(z.object({ kind: choice.shape.kind, cites: z.unknown().optional() })),
});

export function changeSubject(change: ShownChange, folder: string, room: number): Subject {
  const place = storablePlace({ prompt: 'You asked the tutor about your changes.', folder });
  const count = room < SMALL_ROOM ? '2' : '2 to 4, as many as the change bears';
  return {
    label: 'A card on your changes',
    parts: [...describeChange(change), fact('Questions to write', count)],
    target: { kind: 'card', origin: { ...place, asked: true }, change },
  };
}

/** Keeps the questions whose quote is in the code that was sent, and has them answered again. */
export function acceptDraft(
  { origin }: Target & { kind: 'card' },
  change: ShownChange,
  reply: unknown,
): Further {
  const card = readReply(cardReply, reply);
  const cited = readReply(citing, reply).questions.flatMap(({ cites }, index) => {
    const place = findCited(cites, change);
    const question = card.questions[index];
    if (!place || question?.kind !== 'choice') return [];
    const { quoted, ...start } = place;
    return { ...start, question: { ...question, prompt: `${quoted}\n\n${question.prompt}` } };
  });
  if (cited.length === 0) throw garbled(`questions: ${NO_TRUE_QUOTE}`);
  return { kind: 'further', job: secondJob({ kind: 'second', origin, change, card, cited }) };
}
