import type { Block, Fence, Section } from './outline';
import { fromVerbatim } from './verbatim';

/** Whether a fence gives what the fence before it prints or fails with. */
export function isResult(block: Block | undefined): boolean {
  return block?.kind === 'fence' && ['output', 'error'].includes(block.language);
}

export function fencesOf(blocks: Block[]): Fence[] {
  return blocks.filter((block) => block.kind === 'fence');
}

/** Drops `setup` and `proof` fences, and the results that belong to a proof. */
export function withoutHidden(blocks: Block[]): Block[] {
  let hiding = false;
  const hidden = fencesOf(blocks).filter((fence) => {
    if (!isResult(fence)) hiding = fence.mode === 'setup' || fence.mode === 'proof';
    return hiding;
  });
  return without(blocks, hidden);
}

/** Takes a blank line away with each block, so that no double gap is left. */
export function without(blocks: Block[], dropped: Block[]): Block[] {
  const gone = new Set<Block | undefined>(dropped);
  return blocks.filter(
    (block, index) => !gone.has(block) && !(block.source === '' && gone.has(blocks[index - 1])),
  );
}

export function toMarkdown(blocks: Block[]): string {
  const text = blocks.map((block) => block.source).join('\n');
  return fromVerbatim(text.replace(/^\s*\n/, '').trimEnd());
}

/** Sections as one text. Headings that the format does not know stay in it. */
export function proseOf(sections: Section[], silentHeading = ''): string {
  return sections
    .flatMap(({ heading, blocks }) => [
      heading && heading.toLowerCase() !== silentHeading ? `## ${heading}` : '',
      toMarkdown(withoutHidden(blocks)),
    ])
    .filter(Boolean)
    .join('\n\n');
}

/** The text of markdown that is one code span and nothing else. */
export function codeSpanOf(markdown: string): string | undefined {
  const ticks = /^`*/.exec(markdown)?.[0] ?? '';
  const inner = markdown.slice(ticks.length, -ticks.length);
  if (!inner || !markdown.endsWith(ticks) || inner.endsWith('`')) return undefined;
  if (inner.match(/`+/g)?.includes(ticks)) return undefined;
  return inner.startsWith(' ') && inner.endsWith(' ') && inner.trim() ? inner.slice(1, -1) : inner;
}

interface ListItem {
  /** The rest of the item's first line. */
  first: string;
  /** The indented lines below it, without their indent. */
  rest: string;
  blocks: Block[];
}

/** The items whose first line matches `marker`. */
export function listItems(blocks: Block[], marker = /^(?:[-*+]|\d+[.)]) +/): ListItem[] {
  const groups: [Block, ...Block[]][] = [];
  let current: (typeof groups)[number] | undefined;
  for (const block of blocks) {
    if (block.kind === 'text' && marker.test(block.source)) groups.push((current = [block]));
    else if (/^(\s|$)/.test(block.source)) current?.push(block);
    else current = undefined;
  }
  return groups.map(([head, ...below]) => {
    const first = fromVerbatim(head.source.replace(marker, '').trim());
    const text = toMarkdown(below);
    const indent = new RegExp(`^[ \\t]{0,${text.search(/\S|$/)}}`, 'gm');
    return { first, rest: fromVerbatim(text.replace(indent, '')), blocks: [head, ...below] };
  });
}

export function listTexts(blocks: Block[]): string[] {
  return listItems(blocks).map(({ first, rest }) => (rest ? `${first}\n${rest}` : first));
}
