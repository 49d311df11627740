import {
  appendBlock,
  appendToSection,
  entries,
  findSections,
  indentLike,
  linesOf,
  plainTitle,
  scanLines,
  sections,
  type Bullet,
  type Line,
} from '../markdown';
import { isFiller } from '../markdown/filler';

const PREAMBLE = /^(#\s|[_*]*Last updated:)/i;

/**
 * Adds to each of our sections the bullets and paragraphs that only theirs has, as they wrote
 * them. What they have above their first section goes under `looseSection`.
 */
export function mergeSections(ours: string, theirs: string, looseSection: string): string {
  const lines = scanLines(theirs);
  const theirSections = sections(lines);
  const taken = new Set(
    theirSections.flatMap(({ line, lines }) => [line, ...lines.map(({ number }) => number)]),
  );
  const isLoose = ({ number, kind, text }: Line) =>
    kind !== 'header' && !PREAMBLE.test(text) && !taken.has(number);
  const loose = entries(lines.filter(isLoose)).filter(isNotIn(entries(ours)));
  const groups = new Map([[plainTitle(looseSection), { title: looseSection, found: loose }]]);
  for (const { title, lines } of theirSections) {
    const group = groups.get(plainTitle(title)) ?? { title, found: [] };
    groups.set(plainTitle(title), group);
    for (const entry of entries(lines)) group.found.push(entry);
  }

  const [ourLines, source] = [scanLines(ours), theirs.split('\n')];
  // New sections are added in one step, since each patch reads the whole text again.
  const newSections: string[][] = [];
  let text = ours;
  for (const { title, found } of groups.values()) {
    const present = findSections(ourLines, title);
    const isNew = isNotIn(present.flatMap(({ lines }) => entries(lines)));
    const fresh = found.filter((entry) => isNew(entry) && !isFiller(entry.text));
    if (fresh.length === 0) continue;
    if (present.length > 0) text = appendToSection(text, title, copyOf(source, fresh));
    else newSections.push(['', `## ${title}`, '', ...copyOf(source, fresh)]);
  }
  return newSections.length > 0 ? appendBlock(text, newSections.flat().slice(1)) : text;
}

/** The entries' own lines, with a blank line on each side of a paragraph. */
function copyOf(source: string[], chosen: Bullet[]): string[] {
  return chosen.flatMap((entry, index) => {
    const written = indentLike(undefined, linesOf(source, entry), entry);
    const previous = chosen[index - 1];
    return !previous || (previous.prefix && entry.prefix) ? written : ['', ...written];
  });
}

/** Case and spacing make no entry a new one. */
function isNotIn(known: Bullet[]): (entry: Bullet) => boolean {
  const plain = ({ text }: Bullet) => text.replace(/\s+/g, ' ').trim().toLowerCase();
  const texts = new Set(known.map(plain));
  return (entry) => !texts.has(plain(entry));
}
