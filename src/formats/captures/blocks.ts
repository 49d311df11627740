import { hasFullId, isResolved, readEntryHeading, type EntryHeading } from './headings';
import { answerLabelOf, fieldsOf, isPartOfEntry, sectionNameOf } from './labels';
import { bullets, hasContent, headingOf, isAside, type Line } from '../markdown';
import type { Parsed, Problem } from '../files/parsed';

/** One entry of a file that holds many, such as `ERRORS.md`. */
export interface Block {
  heading: EntryHeading;
  line: number;
  /** The lines above the first section, and then each section. */
  parts: { name: string; lines: Line[] }[];
}

/** A heading, with the lines down to the next. The lines above the first heading have level 0. */
interface Chunk {
  title: string;
  level: number;
  line: number;
  lines: Line[];
}

const UNREAD =
  'Not imported: this is under no entry. Give it a heading such as "## 2026-03-01 — Title".';

/** Cuts a file into entries, and reports any text that belongs to none as a problem. */
export function blocksOf(lines: readonly Line[]): Parsed<Block[]> {
  const chunks = chunksOf(lines);
  const hasMarks = chunks.some(
    ({ title, level }) => level > 1 && isMarked(readEntryHeading(title)),
  );
  const blocks: Block[] = [];
  const loose: Chunk[] = [];
  let groups: Chunk[] = [];
  let open: { block: Block; level: number } | undefined;
  for (const [index, chunk] of chunks.entries()) {
    const { title, level, line } = chunk;
    const known = sectionNameOf(title);
    const isSure = hasFullId(title) || (level === 2 && isDatedEntry(readEntryHeading(title)));
    if (open && !isSure && (known || level > open.level)) {
      addChunk(open.block, chunk, open.level, lines);
      continue;
    }
    groups = groups.filter((group) => group.level < level);
    const heading = { ...inherited(groups), ...givenOf(readEntryHeading(title)) };
    // A template's own sections are no entries, but people add real ones below it.
    const isTemplate =
      (level > 1 && isAside(title)) ||
      (isPartOfEntry(title) && groups.some((group) => isAside(group.title)));
    open = undefined;
    if (isSure || (!isTemplate && isEntry(chunk, chunks[index + 1], hasMarks && !heading.date))) {
      open = { block: blockOf(heading, line, chunk.lines), level };
      blocks.push(open.block);
      continue;
    }
    groups.push(chunk);
    if (isTemplate) continue;
    const listed = listedEntries(chunk, inherited(groups));
    for (const block of listed) blocks.push(block);
    loose.push(without(chunk, listed));
  }
  return { value: blocks, problems: loose.flatMap((chunk) => unread(chunk, blocks)) };
}

function blockOf(heading: EntryHeading, line: number, lines: readonly Line[]): Block {
  return { heading, line, parts: [{ name: 'Details', lines: [...lines] }] };
}

function without(chunk: Chunk, listed: Block[]): Chunk {
  const taken = new Set(listed.map(({ line }) => line));
  for (const { number } of listed.flatMap(({ parts }) => parts[0]?.lines ?? [])) taken.add(number);
  return { ...chunk, lines: chunk.lines.filter(({ number }) => !taken.has(number)) };
}

function chunksOf(lines: readonly Line[]): Chunk[] {
  const chunks: Chunk[] = [{ title: '', level: 0, line: 1, lines: [] }];
  for (const line of lines) {
    const heading = headingOf(line);
    if (heading) chunks.push({ ...heading, line: line.number, lines: [] });
    else chunks.at(-1)?.lines.push(line);
  }
  return chunks;
}

/** `needsMark`: the file's other entries have an id or a date, so plain text makes no entry. */
function isEntry(chunk: Chunk, next: Chunk | undefined, needsMark: boolean): boolean {
  const heading = readEntryHeading(chunk.title);
  if (heading.id !== undefined || (isDatedEntry(heading) && chunk.level > 1)) return true;
  if (chunk.level < 2 || /YYYY|XXX/.test(chunk.title)) return false;
  const child = next && next.level > chunk.level ? next : undefined;
  if (child && isPartOfEntry(child.title)) return true;
  if (child && isMarked(readEntryHeading(child.title))) return false;
  // A sentence with nothing under it is a lesson. A word or two is a group that is still empty.
  if (!chunk.lines.some(isWritten)) return !child && heading.name.split(' ').length > 3;
  if (listedEntries(chunk, {}).length > 0) return false;
  const isField = (line: Line) => answerLabelOf(line) || Object.keys(fieldsOf(line)).length > 0;
  return chunk.lines.some(isField) || (!child && !needsMark);
}

function addChunk(block: Block, chunk: Chunk, level: number, all: readonly Line[]): void {
  const known = sectionNameOf(chunk.title);
  if (known || chunk.level === level + 1) {
    block.parts.push({ name: known ?? chunk.title, lines: [...chunk.lines] });
  } else {
    const lines = block.parts.at(-1)?.lines;
    for (const line of all.slice(chunk.line - 1, chunk.line + chunk.lines.length))
      lines?.push(line);
  }
}

/** Bullets such as `- 2026-03-01: Quote every path`. */
function listedEntries({ lines }: Chunk, group: Partial<EntryHeading>): Block[] {
  const first = lines[0]?.number ?? 0;
  return bullets(lines).flatMap(({ head, line, endLine }) => {
    const heading = readEntryHeading(head);
    // A link is a line of a table of contents.
    if (!isMarked(heading) || heading.name === '' || head.includes('](#')) return [];
    const nested = lines.slice(line - first + 1, endLine - first + 1);
    return blockOf({ ...group, ...givenOf(heading) }, line, nested);
  });
}

/** Entries under `## 2026-03-01` or `## Solved` take that date or status. */
function inherited(groups: Chunk[]): Partial<EntryHeading> {
  const date = groups.map(({ title }) => readEntryHeading(title).date).findLast(Boolean);
  return { date, status: groups.some(({ title }) => isResolved(title)) ? 'resolved' : undefined };
}

/** Reports text that is in no entry, except the prose that introduces the file. */
function unread({ level, line, lines }: Chunk, blocks: Block[]): Problem[] {
  const isIntroduction = level < 2 && line <= (blocks[0]?.line ?? 0);
  const first = isIntroduction
    ? (bullets(lines)[0]?.line ??
      lines.find(({ kind, text }) => kind === 'text' && text.startsWith('|'))?.number)
    : lines.find(level < 2 ? hasContent : isWritten)?.number;
  return first === undefined ? [] : [{ line: first, message: UNREAD }];
}

function isWritten(line: Line): boolean {
  return hasContent(line) || line.kind === 'code';
}

function givenOf(heading: EntryHeading): EntryHeading {
  const given = Object.entries(heading).filter(([, value]) => value !== undefined);
  return { name: heading.name, ...Object.fromEntries(given) };
}

function isMarked({ id, date }: EntryHeading): boolean {
  return id !== undefined || date !== undefined;
}

function isDatedEntry({ date, name }: EntryHeading): boolean {
  return date !== undefined && name !== '';
}
