import { isFiller } from './filler';
import { trimmed } from './escape';
import { closeOpenFence, type Source } from './lines';
import { bulletLines, entries, type Bullet } from './lists';
import { linesOf, replaceBullets } from './patches';
import { findSections, type SectionName } from './sections';

export const KEY_LEARNINGS = [
  'Key Learnings',
  'Key Learning',
  'Learnings',
  'Key Takeaways',
  'Takeaways',
  'What I Learned',
];
export const STILL_FUZZY = ['Still Fuzzy On', 'Still Fuzzy'];

/** The entries of a section in which people write bullets, prose, or a filler that says nothing. */
export function readNotes(source: Source, name: SectionName): string[] {
  return textsOf(noteEntries(source, name));
}

export function setNotes(text: string, name: SectionName, notes: readonly string[]): string {
  return setEntries(text, name, noteEntries(text, name), notes, () => true);
}

/** A section that is meant to be a list. Prose beside its bullets is a remark, not an entry. */
export function readList(source: Source, name: SectionName): string[] {
  return textsOf(listEntries(source, name));
}

export function setList(text: string, name: SectionName, items: readonly string[]): string {
  // Prose that stood in for the list is written again as bullets, or it would become a remark.
  return setEntries(text, name, listEntries(text, name), items, ({ prefix }) => prefix !== '');
}

/**
 * Changes nothing when the section already says this. Otherwise fillers such as "None" go too. An
 * entry that stays keeps its lines if `canKeep` allows, and other text is untouched.
 */
function setEntries(
  text: string,
  name: SectionName,
  old: readonly Bullet[],
  items: readonly string[],
  canKeep: (entry: Bullet) => boolean,
): string {
  const wanted = items.map(trimmed).filter((item) => item !== '');
  if (JSON.stringify(wanted) === JSON.stringify(textsOf(old))) return text;
  const lines = text.split('\n');
  const blocks = wanted.map((item, index) => {
    const kept = old.find((entry) => entry.text === item && canKeep(entry));
    if (!kept) return { lines: bulletLines(item) };
    // A fence that this entry leaves open would turn the entries after it into code.
    const own = linesOf(lines, kept).join('\n');
    const closed = index < wanted.length - 1 ? closeOpenFence(own) : own;
    return { from: kept, lines: closed.replace(/\n$/, '').split('\n') };
  });
  return replaceBullets(text, name, old, blocks);
}

function textsOf(found: readonly Bullet[]): string[] {
  return found.flatMap(({ text }) => (isFiller(text) ? [] : [text]));
}

function listEntries(source: Source, name: SectionName): Bullet[] {
  const found = noteEntries(source, name);
  const listed = found.filter(({ prefix }) => prefix !== '');
  return listed.length > 0 ? listed : found.filter(({ head }) => !/^(?:>|[_*](?!\*))/.test(head));
}

/** Leaves out code that stands alone, and lines such as "Three things:" that introduce bullets. */
function noteEntries(source: Source, name: SectionName): Bullet[] {
  return findSections(source, name).flatMap(({ lines }) =>
    entries(lines).filter(({ prefix, head, text }, index, all) => {
      const isLeadIn = /:\*{0,2}$/.test(text) && Boolean(all[index + 1]?.prefix);
      return prefix !== '' || !(isLeadIn || /^(?:`{3}[^`]*$|~{3})/.test(head));
    }),
  );
}
