import { UserError } from '../../calls/errors';
import { addAnswer, readAnswer, readCode, readSection } from '../../formats/captures/capture';
import { escapeText } from '../../formats/markdown';
import { titleKeyOf } from '../../formats/captures/pattern-key';
import {
  numbered,
  promotionLine,
  ruleTextOf,
  stepsOf,
  type Skill,
} from '../../formats/captures/promotion';
import { removeSecretsFromAll } from '../../formats/secrets';
import { shorten } from '../../formats/words/shorten';
import { slugOf } from '../../formats/words/slug';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import { projectOf } from '../projects/identity';
import { freeId, retireId } from './ids';
import { folderOf, patchCapture, requireCapture, textAt, type ListedCapture } from './records';
import { createCapture, TERMINAL } from './recurrence';

export type Promotion = ReturnType<typeof planPromotion>;

const SYMPTOM_LINES = 20;

/** The line that promoting would add, with the user's own wording if they gave one. */
export function planPromotion(context: Context, id: string, wording?: string) {
  const capture = requireCapture(context, id);
  if (capture.kind === 'feature') throw new UserError('A feature request cannot be promoted.');
  if (!capture.promotable)
    throw new UserError(`${capture.id} has been promoted already.`, 'promoted');
  const day = studyDay(context);
  const written = textAt(context, capture.path);
  const answer = ruleTextOf(readAnswer(written, capture.kind));
  const isError = capture.kind === 'error';
  const suggested = isError
    ? answer && `On "${capture.title}": ${answer}`
    : answer || capture.title;
  // The capture is searched too: its command may show that a word of the rule is a secret.
  const [rule] = removeSecretsFromAll([wording ?? suggested, written] as const);
  // This is empty for an error that has no fix yet.
  const text = rule.replace(/\s+/g, ' ').trim();
  // The line names a learning. For an error, `markPromoted` will make one under this id.
  const learning = isError ? freeId(context, 'learning', day, folderOf(capture.path)) : capture.id;
  const line = promotionLine({ area: capture.area, text, day, id: learning });
  return { capture, text, learning, line };
}

/** Records that the line was added. An error gets a linked learning, which is what is promoted. */
export function markPromoted(context: Context, { capture, text }: Promotion): void {
  const newest = requireCapture(context, capture.path);
  const { path, kind, promotable, hasFix, id, title, area, priority, tags } = newest;
  if (!promotable) return;
  if (kind !== 'error') return patchCapture(context, path, { status: 'promoted' });
  if (!hasFix)
    context.documents.write(path, addAnswer(textAt(context, path), kind, escapeText(text)));
  const draft = {
    kind: 'learning' as const,
    status: 'promoted',
    title: shorten(text, 120),
    patternKey: titleKeyOf(text),
    related: [id],
    area,
    ...projectOf(newest),
    priority,
    tags,
    sections: {
      'What happened': escapeText(`${title} (see [[${id}]])`),
      'What was learned': escapeText(text),
      'Why it matters': readSection(textAt(context, path), 'Root Cause'),
    },
  };
  const learning = createCapture(context, draft, { instant: context.now }, folderOf(path));
  retireId(context, learning.id);
  patchCapture(context, path, { status: 'resolved', 'promoted-as': learning.id });
}

export function draftSkill(context: Context, capture: ListedCapture): Skill {
  const { path, kind } = capture;
  const [title, text] = removeSecretsFromAll([capture.title, textAt(context, path)] as const);
  const isError = kind === 'error';
  // A recorded stack trace is full of this machine's paths, and a skill may be shared.
  const output = isError && capture.source !== TERMINAL ? readCode(text, 'Error') : '';
  return {
    name: slugOf(isError ? `fix ${title.replace(/^\w*error: /i, '')}` : title),
    description: isError ? `Use when a command fails with: ${title}` : title,
    title,
    symptom: output.split('\n').slice(0, SYMPTOM_LINES).join('\n'),
    steps: numbered(stepsOf(readAnswer(text, kind))),
  };
}
