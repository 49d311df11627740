import { escapeText, OTHER_MARK, TICK, trimmed, unescapeText } from './escape';
import { dedent, scanLines, type Line, type LineRange, type Source } from './lines';
import { headingOf } from './sections';

export interface Bullet extends LineRange {
  /** Unescaped, without the marker and box, and with its nested lines after line breaks. */
  text: string;
  /** The first line as written, after the marker and box. */
  head: string;
  /** What comes before `head`, such as `- [x] `. Empty for a paragraph. */
  prefix: string;
  /** Null when there is no box. */
  checked: boolean | null;
}

const MARKER = /^\s*(?:(?:[-*+•–]|\d{1,9}[.)])(?:\s+|$)|[-*](?=\[.?\]))/;
const BOX = new RegExp(String.raw`^\[\s?(?:(${TICK})|${OTHER_MARK})?\s?\](?![([])\s*`);
const EMOJI_BOX = /^(?:([✓✔✅☑])|[⬜☐⏳🔄🚧🔲])\uFE0F?\s*(?=\S)/u;
const RULE = /^\s*(?:[-*_=] ?){3,200}\s*$/;

/** The outermost bullets. Indented lines belong to the bullet above them. */
export function bullets(source: Source): Bullet[] {
  return entries(source).filter(({ prefix }) => prefix !== '');
}

/** The outermost bullets of a to-do list, where a leading ✅ or ⬜ stands for a box. */
export function tasks(source: Source): Bullet[] {
  return bullets(source).map((bullet) => {
    const box = bullet.checked === null ? EMOJI_BOX.exec(bullet.head) : null;
    if (!box) return bullet;
    const [prefix, head] = [bullet.prefix + box[0], bullet.head.slice(box[0].length)];
    return { ...bullet, prefix, head, checked: box[1] !== undefined };
  });
}

export function checkboxes(source: Source): Bullet[] {
  return entries(source).filter(({ checked }) => checked !== null);
}

/** Bullets and paragraphs, in order, for sections where people write either. */
export function entries(source: Source): Bullet[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let blanks: Line[] = [];
  for (const line of scanLines(source)) {
    if (line.text.trim() === '' && line.kind !== 'code') {
      blanks.push(line);
      continue;
    }
    const marker = line.kind === 'text' || line.kind === 'fence' ? MARKER.exec(line.text)?.[0] : '';
    if (open && continues(open, line, marker, blanks.length)) {
      for (const next of [...blanks, line]) open.rest.push(next);
    } else if (isDivider(line)) {
      open = undefined;
    } else {
      open = { first: line, marker: marker ?? '', indent: indentOf(line.text), rest: [] };
      blocks.push(open);
    }
    blanks = [];
  }
  return blocks.map(toBullet);
}

/** The lines of one bullet. Whatever the text holds, it reads back as this one bullet. */
export function bulletLines(text: string, prefix = '- '): string[] {
  const [head = '', ...rest] = escapeText(trimmed(text)).split('\n');
  return [prefix + head, ...rest.map((line) => (line === '' ? '' : `  ${line}`))];
}

interface Block {
  first: Line;
  marker: string;
  indent: number;
  rest: Line[];
}

function continues(open: Block, line: Line, marker: string | undefined, blanks: number): boolean {
  const last = open.rest.at(-1) ?? open.first;
  if (line.kind === 'code' || (line.kind === 'fence' && last.kind === 'code')) return true;
  if (open.marker !== '') return indentOf(line.text) >= open.indent + 2;
  return !marker && !isDivider(line) && (blanks === 0 || line.kind === 'fence');
}

function isDivider(line: Line): boolean {
  if (line.kind === 'header' || line.kind === 'comment') return true;
  return headingOf(line) !== undefined || RULE.test(line.text);
}

function indentOf(text: string): number {
  return text.slice(0, text.search(/\S|$/)).replaceAll('\t', '    ').length;
}

function toBullet({ first, marker, indent, rest }: Block): Bullet {
  const box = marker === '' ? null : BOX.exec(first.text.slice(marker.length));
  const prefix = marker + (box?.[0] ?? '');
  const head = trimmed(first.text.slice(prefix.length));
  const width = marker === '' ? 0 : Math.max(marker.length, indent + 2);
  const nested = rest
    .filter(({ kind }) => kind !== 'comment')
    .map(({ text }) => dedent(text, width));
  return {
    text: unescapeText(trimmed([head, ...nested].join('\n'))),
    head,
    prefix,
    checked: box ? box[1] !== undefined : null,
    line: first.number,
    endLine: (rest.at(-1) ?? first).number,
  };
}
