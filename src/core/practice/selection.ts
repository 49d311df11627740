import * as z from 'zod';
import { UserError } from '../../calls/errors';
import type { Question } from '../../formats/library/types';
import { escapeLine, escapeText, writeFence } from '../../formats/markdown';
import { removeSecrets } from '../../formats/secrets';
import { slugOf, topicIdOf } from '../../formats/words/slug';
import { markRead } from '../cards/studying';
import { withoutIndent } from '../coach/changes';
import { saveOwnCard } from '../coach/own-card';
import { cardPlaced } from '../coach/records';
import type { Context } from '../context';
import { recordEvent } from '../events';
import { projectOf, type ProjectFields } from '../projects/identity';
import { optionalLine, requiredLine } from '../inputs';
import { activeLesson } from '../lessons/records';
import { logActivity } from '../sessions';
import { confidenceOf } from '../topics/confidence';
import { levelAt } from '../topics/knowledge';
import { findGaps, withGap } from './gaps';

const LONGEST = 10_000;
const PROSE = new Set(['markdown', 'plaintext', 'restructuredtext', 'asciidoc', 'latex']);
/** The editor's language ids that are not also the topic's name and the fence's. */
const LANGUAGES = new Map([
  ['javascriptreact', { topic: 'javascript', fence: 'javascript' }],
  ['typescriptreact', { topic: 'typescript', fence: 'typescript' }],
  ['shellscript', { topic: 'shell', fence: 'bash' }],
  ['dockerfile', { topic: 'docker', fence: 'dockerfile' }],
]);

const clean = (what: string) => requiredLine(what).transform(removeSecrets);

export const selectionSchema = z.object({
  text: z
    .string()
    .refine((text) => text.trim() !== '', 'Select some code or text first.')
    .refine(
      (text) => text.length <= LONGEST,
      'A card holds one idea. Select at most 10,000 characters.',
    )
    .transform((text) => removeSecrets(tidy(text.slice(0, LONGEST)))),
  /** The editor's language id. */
  language: z.string().max(100),
  /** Where it is from, such as `src/cart.ts:12`. */
  source: optionalLine.transform(removeSecrets),
});

export const ownCardSchema = selectionSchema.extend({
  title: clean('The title'),
  ask: z.union([
    z.object({ gap: z.string() }),
    z.object({ question: clean('The question'), answer: clean('The answer') }),
  ]),
});

/** What could be asked about a selection. */
export function draftCard({ text, language }: z.output<typeof selectionSchema>) {
  const form = PROSE.has(language) ? 'prose' : 'code';
  return {
    gaps: findGaps(text, form),
    /** Prose may itself be the answer to the user's question. */
    answer: form === 'prose' ? text.replace(/\s+/g, ' ').slice(0, 500) : '',
  };
}

/** Writes the card under `cards/`, and marks it read so that its question comes up for review. */
export function makeCard(
  context: Context,
  input: z.output<typeof ownCardSchema>,
  project?: ProjectFields,
) {
  const { title, text, language, source } = input;
  const topic = topicOf(context, language);
  const from = source && `From ${escapeLine(source, '*_`[]')}.`;
  const { id, file } = saveOwnCard(context, {
    ...{ title, topic, summary: '', tags: [], tip: '', triggers: [] },
    id: slugOf(title).replace(/^readme$/, 'readme-card'),
    kind: 'card',
    category: 'pattern',
    level: levelAt(confidenceOf(context, topic)),
    why: [show(text, language), from].filter(Boolean).join('\n\n'),
    questions: [questionOf(input)],
  });
  markRead(context, id);
  if (project !== undefined) {
    // Forget Project finds the cards that quote a project by this, and one line is enough for it.
    const [snippet] = text.split('\n').sort((a, b) => b.trim().length - a.trim().length);
    recordEvent(context, cardPlaced, { subject: id, taught: '', ...projectOf(project), snippet });
  }
  logActivity(context, { topic: slugOf(topic), kind: 'cards', detail: file });
  return { id, file };
}

function questionOf(input: z.output<typeof ownCardSchema>): Question {
  const { text, language, ask } = input;
  const asked = { id: 'recall', hints: [], explanation: '' };
  if ('question' in ask) {
    const code = PROSE.has(language) ? '' : `\n\n${show(text, language)}`;
    const prompt = escapeText(ask.question) + code;
    return { ...asked, kind: 'explain', prompt, rubric: [ask.answer] };
  }
  const gap = draftCard(input).gaps.find((each) => each.text === ask.gap);
  if (!gap) throw new UserError('That word cannot be the gap in this selection.');
  const prompt = `What goes in the gap?\n\n${show(withGap(text, gap), language)}`;
  return { ...asked, kind: 'blank', prompt, answers: [gap.text] };
}

function show(text: string, language: string): string {
  if (PROSE.has(language)) return escapeText(text);
  return writeFence(text, LANGUAGES.get(language)?.fence ?? slugOf(language));
}

function topicOf(context: Context, language: string): string {
  if (PROSE.has(language)) return activeLesson(context)?.topicId ?? 'general';
  return LANGUAGES.get(language)?.topic ?? topicIdOf(language);
}

function tidy(text: string): string {
  const trimmed = text.replace(/\r\n?/g, '\n').replace(/^\s*\n/, '');
  return withoutIndent(trimmed.trimEnd().split('\n'));
}
