import { DETAILS, NO_DETAILS, type WrittenItem } from './line';
import {
  escapeLine,
  headingText,
  headingTitle,
  trimmed,
  unescapeLine,
  type Line,
} from '../markdown';

const FIELDS = [...DETAILS, 'completed'] as const;
const LABELS = {
  gap: 'Area',
  effort: 'Effort',
  style: 'Style',
  repo: 'Repo',
  completed: 'Completed',
};
const STATUS = /((?:^|\s)\*{0,2}status\*{0,2}:\*{0,2}\s{0,4})([\w-]*)/i;
const DONE = /^(?:done|completed?|finished|learned)$/i;

/**
 * Reads an item that is a `## title` with `- Area:`, `- Prompt:` and `- Added:` lines. `lines` are
 * those below the heading. Gives nothing when they are not such a block.
 */
export function readBlock(title: string, lines: readonly Line[]): WrittenItem | undefined {
  const texts = lines.flatMap(({ kind, text }) => (kind === 'text' ? [text] : []));
  const sign = labelled('(?:Area|Gap|Effort|Prompt|Added|Status)');
  if (!texts.some((text) => sign.test(text))) return undefined;
  const done = DONE.test(STATUS.exec(texts.find(holdsStatus) ?? '')?.[2] ?? '');
  const block: WrittenItem = { title: headingTitle(title), done, ...NO_DETAILS, others: [] };
  for (const key of FIELDS) {
    const label = labelOf(key);
    const written = texts.find((text) => label.test(text))?.replace(label, '');
    block[key] = unescapeLine(written?.trim() ?? '') || null;
  }
  return block;
}

/** Rewrites only the lines whose value changes. `lines` start with the heading. */
export function patchBlock(lines: readonly Line[], old: WrittenItem, item: WrittenItem): string[] {
  const patched: (string | undefined)[] = lines.map(({ text }) => text);
  const placeOf = (isIt: (text: string) => boolean) => {
    const found = lines.findIndex(({ kind, text }) => kind === 'text' && isIt(text));
    return found < 0 ? patched.length : found;
  };
  if (item.title !== old.title) {
    patched[0] = `${/#+/.exec(patched[0] ?? '')?.[0] ?? '##'} ${headingText(item.title)}`;
  }
  for (const key of FIELDS.filter((key) => item[key] !== old[key])) {
    const value = escapeLine(trimmed(item[key] ?? ''));
    const line = value || key === 'gap' ? `- ${LABELS[key]}: ${value}`.trimEnd() : undefined;
    patched[placeOf((text) => labelOf(key).test(text))] = line;
  }
  if (item.done !== old.done) {
    const at = placeOf(holdsStatus);
    patched[at] = (patched[at] ?? '- Status: ').replace(STATUS, `$1${item.done ? 'done' : 'todo'}`);
  }
  return patched.filter((text) => text !== undefined);
}

function labelOf(key: keyof typeof LABELS): RegExp {
  return labelled(key === 'gap' ? '(?:Area|Gap)' : LABELS[key]);
}

function holdsStatus(text: string): boolean {
  return labelled('(?:Added|Status)').test(text) && STATUS.test(text);
}

function labelled(name: string): RegExp {
  return new RegExp(String.raw`^ {0,3}(?:[-*+•–]\s{1,4})?\*{0,2}${name}\*{0,2}:(?:\*\*)?`, 'i');
}
