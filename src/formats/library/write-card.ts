import { stringify } from 'yaml';
import { writeHeader, type HeaderChanges } from '../header/header';
import type { Card, Question } from './types';
import { writeCodeSpan } from '../markdown';
import type { Style } from '../questions/kind';
import { kindOf } from '../questions/kinds';
import { readLibraryItem } from './read-item';
import type { Trigger } from './trigger-types';
import { toVerbatim } from './verbatim';

const plain: Style = { prose: (text) => text, span: writeCodeSpan };
const verbatim: Style = { prose: toVerbatim, span: toVerbatim };

/** Writes a card that `readLibraryItem` reads back the same. Its own keys win over `extraHeader`. */
export function writeCard(card: Card, extraHeader: HeaderChanges = {}): string {
  const [opening, ...others] = card.questions.map(questionSection);
  const [why, tip] = [proseSection('why', card.why), proseSection('tip', card.tip)];
  const sections = [opening, why, ...others, tip].filter(Boolean);
  return `${headerOf(card, extraHeader)}\n${sections.join('\n\n')}\n`;
}

function headerOf(card: Card, extraHeader: HeaderChanges): string {
  const { id, title, topic, level, category, tags, summary, docs } = card;
  const { author, ran, dropped, checked } = card;
  const described = { id, title, topic, level, category, tags, summary, docs };
  const own = { ...described, author, ran, dropped, checked };
  const isExtra = ([key]: [string, unknown]) =>
    !(key in own) && key !== 'kind' && key !== 'triggers';
  const extra = Object.fromEntries(Object.entries(extraHeader).filter(isExtra));
  const header = writeHeader({ ...own, ...extra });
  if (!card.triggers.length) return header;
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  const triggers = stringify({ triggers: card.triggers.map(triggerFields) }, options);
  return header.replace(/---\n$/, (closing) => triggers + closing);
}

/** The fields of the header that `readTriggers` reads back as this trigger. */
function triggerFields(trigger: Trigger): object {
  const { id, matches, misses } = trigger;
  switch (trigger.kind) {
    case 'code': {
      const { signal, risk, languages, query, fix } = trigger;
      const breaks = trigger.breaks?.map((edit) =>
        edit.result === undefined ? { harmless: true, ...edit } : edit,
      );
      return { id, signal, risk, languages, query, fix, break: breaks, matches, misses };
    }
    case 'diagnostic':
      return { id, diagnostic: { source: trigger.source, codes: trigger.codes }, matches, misses };
    case 'terminal':
      return { id, terminal: trigger.pattern, matches, misses };
  }
}

function proseSection(field: 'why' | 'tip', text: string): string {
  const write = (style: Style) => `## ${field === 'why' ? 'Why' : 'Tip'}\n\n${style.prose(text)}`;
  return text && faithful(write, (card) => card[field] === text);
}

function questionSection(question: Question): string {
  const write = (style: Style) =>
    [
      `## Question ${question.id} (${question.kind})`,
      style.prose(question.prompt),
      ...kindOf(question).write(question, style),
      ...question.hints.map((hint) => `Hint: ${style.prose(hint)}`),
      question.explanation && `Because: ${style.prose(question.explanation)}`,
    ]
      .filter(Boolean)
      .join('\n\n');
  return faithful(write, (card) => canonical(card.questions) === canonical([question]));
}

/** Plain markdown if it reads back the same, and opens no fence or comment for the next section. */
function faithful(write: (style: Style) => string, isSame: (card: Card) => boolean): string {
  const text = write(plain);
  const probe = `---\ntitle: Probe\n---\n\n${text}\n\n## Question next (explain)\n\nRubric:\n- Next -->`;
  const { value, problems } = readLibraryItem(probe, 'probe.md');
  const intact = value?.kind === 'card' && !problems.length && value.questions.pop()?.id === 'next';
  return intact && isSame(value) ? text : write(verbatim);
}

/** Equal data gives equal text, whatever the order of its keys. */
function canonical(value: unknown): string {
  return stringify(value, { sortMapEntries: true, aliasDuplicateObjects: false });
}
