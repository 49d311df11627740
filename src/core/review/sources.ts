import type { Card, LibraryItem, Question } from '../../formats/library/types';
import { plainMarkdown } from '../../formats/markdown/plain-text';
import { shortHash, slugOf, topicIdOf } from '../../formats/words/slug';
import { byDay } from '../calendar';
import { ownItemKind } from '../cards/library';
import type { Context } from '../context';
import { stored } from '../figures';
import type { DocumentKind } from '../document-kind';
import { lessonKind, logKind } from '../lessons/records';
import { withDistinctIds } from '../own-ids';

/** As much of a card as the queue needs, which is counted after every change. */
export type CardOutline = Pick<Card, 'id' | 'title' | 'topic'> & { questions: string[] };

/** An entry under "Still Fuzzy On". */
export interface FuzzyEntry {
  key: string;
  text: string;
  topic: string;
  day: string;
}

export const outlineKind: DocumentKind<CardOutline> = {
  name: 'card-outline',
  version: ownItemKind.version,
  paths: ownItemKind.paths,
  index: (text, path) => ({
    value: ownItemKind.index(text, path).value.map(({ value }) => ({ value: outlineOf(value) })),
    problems: [],
  }),
};

export const fuzzyKind: DocumentKind<FuzzyEntry> = {
  name: 'fuzzy-entry',
  version: logKind.version + lessonKind.version,
  paths: new RegExp(`${logKind.paths.source}|^lessons/archive/[^/]+\\.md$`),
  index(text, path) {
    const { stillFuzzy, topic, day } = notesIn(text, path);
    const entries = stillFuzzy.map((entry) => ({ key: fuzzyKey(entry), text: entry, topic, day }));
    return { value: entries.map((value) => ({ value, key: value.key })), problems: [] };
  },
};

/** By id. The user's own card wins over a built-in one. */
export function cardOutlines(context: Context): Map<string, CardOutline> {
  const shelved = context.library.items().map(({ item }) => outlineOf(item));
  return new Map([...shelved, ...ownOutlines(context)].map((outline) => [outline.id, outline]));
}

const ownOutlines = stored('own outlines', (context) =>
  withDistinctIds(context, context.documents.records(outlineKind)).map(({ value }) => value),
);

/** Oldest first. */
export const fuzzyEntries = stored('fuzzy entries', ({ documents }): readonly FuzzyEntry[] =>
  documents
    .records(fuzzyKind)
    .map(({ value }) => value)
    .sort(byDay),
);

/** Forgives what changes when a line is typed again: case, spacing, emphasis and a full stop. */
export function looseText(text: string): string {
  return text
    .toLowerCase()
    .replace(/[`*]|\.\s*$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The entry as a question that the user grades, with what they wrote that day as its answer. */
export function fuzzyQuestion(context: Context, key: string): Question | undefined {
  const found = context.documents.records(fuzzyKind, { key }).at(-1);
  if (!found) return undefined;
  const { lesson, keyLearnings } = notesIn(context.documents.read(found.path) ?? '', found.path);
  const notes = keyLearnings
    .map((note) => `- ${plainMarkdown(note).replaceAll('\n', '\n  ')}`)
    .join('\n');
  return {
    id: key,
    kind: 'explain',
    prompt: `This was still fuzzy${lesson && ` in “${plainMarkdown(lesson)}”`}. Can you explain it now?\n\n${plainMarkdown(found.value.text)}`,
    rubric: ['I can explain it without looking it up'],
    hints: [],
    explanation: notes && `What you noted then:\n\n${notes}`,
  };
}

/** The same words are the same question, in whichever log or lesson they stand. */
function fuzzyKey(text: string): string {
  const loose = looseText(text);
  return `fuzzy:${slugOf(loose)}-${shortHash(loose)}`;
}

function outlineOf(item: LibraryItem): CardOutline {
  const questions = item.kind === 'card' ? item.questions.map(({ id }) => id) : [];
  return { id: item.id, title: item.title, topic: item.topic, questions };
}

function notesIn(text: string, path: string) {
  const log = logKind.paths.test(path) ? logKind.index(text, path).value[0]?.value : undefined;
  const lesson = log ? undefined : lessonKind.index(text, path).value[0]?.value;
  const { stillFuzzy = [], keyLearnings = [], topicId = '' } = log ?? lesson ?? {};
  const day = log?.date ?? lesson?.closed ?? lesson?.started ?? '';
  const title = log?.lesson ?? lesson?.title ?? '';
  return { stillFuzzy, keyLearnings, day, lesson: title, topic: topicIdOf(topicId) };
}
