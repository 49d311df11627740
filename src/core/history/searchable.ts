import { headerGetters, readHeader } from '../../formats/header/header';
import type { Card } from '../../formats/library/types';
import { searchTerms } from '../../formats/words/search-terms';
import { ownItemAt } from '../cards/library';
import type { Context } from '../context';

export type SearchKind = 'card' | 'lesson' | 'log' | 'capture' | 'note';

export interface Searchable {
  kind: SearchKind;
  title: string;
  /** What opens it: a card's id, or a path in the learning folder. */
  target: string;
  text: string;
  /** Ids, tags and other header values: searched, but never shown as an excerpt. */
  labels: string[];
}

const KINDS: [SearchKind, RegExp][] = [
  ['card', /^cards\//],
  ['lesson', /^lessons\//],
  ['log', /^logs\//],
  ['capture', /^vault\/learnings\//],
  ['note', /^notebook\.md$/],
  ['note', /^(notes|topics\/[^/]+\/(?!progress|exams|exercises)[^/]+)\//],
];
const EXCERPT_LENGTH = 120;
const FENCE = /^(```|~~~)/;

export function searchKindOf(path: string): SearchKind | undefined {
  return KINDS.find(([, paths]) => paths.test(path))?.[0];
}

/** Header keys and section headings are left out, since every file of a kind has the same. */
export function searchableDocument(context: Context, kind: SearchKind, path: string): Searchable {
  const item = kind === 'card' ? ownItemAt(context, path) : undefined;
  if (item?.kind === 'card') return searchableCard(item);
  const header = readHeader(context.documents.read(path) ?? '');
  const { body, fields } = header.value;
  const name = path.replace(/^.*\/|\.md$/gi, '');
  const key = kind === 'lesson' ? 'topic' : kind === 'log' ? 'lesson' : 'title';
  const title = headerGetters(header).text(key) ?? /^# (.+)/m.exec(body)?.[1] ?? name;
  const labels = Object.values(fields)
    .flat()
    .filter((value) => typeof value === 'string');
  return {
    kind: kind === 'card' ? 'note' : kind,
    title: kind === 'log' ? `${name} ${title}` : title,
    target: path,
    text: kind === 'note' ? body : body.replace(/^##+ .*/gm, ''),
    labels,
  };
}

export function searchableCard(card: Card): Searchable {
  const { id, title, topic, summary, tags, why, tip, questions } = card;
  const asked = questions.flatMap(({ prompt, explanation }) => [prompt, explanation]);
  const text = [summary, why, tip, ...asked].join('\n');
  return { kind: 'card', title, target: id, text, labels: [topic, ...tags] };
}

/** The first line that has the phrase, from a little before it. */
export function excerptOf({ text, title }: Searchable, phrase: string[]): string {
  const lines = text
    .split('\n')
    .map((line) => line.replace(/^[\s#>*-]+(\[.\] )?/, ''))
    .filter((line) => line !== '' && line !== title && !FENCE.test(line));
  const wanted = ` ${phrase.join(' ')}`;
  const line =
    lines.find((each) => ` ${searchTerms(each).join(' ')}`.includes(wanted)) ?? lines[0] ?? '';
  const start = Math.max(line.toLowerCase().indexOf(phrase[0] ?? '') - EXCERPT_LENGTH / 4, 0);
  return `${start > 0 ? '…' : ''}${line.slice(start, start + EXCERPT_LENGTH)}`.toWellFormed();
}
