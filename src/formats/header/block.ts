/** Where a header lies, as indexes into the file's lines. */
export interface HeaderBlock {
  /** The opening fence. */
  open: number;
  /** The first line after the keys: the closing fence, when there is one. */
  end: number;
  /** The same as `end` when there is no closing fence. */
  bodyStart: number;
  /** Set when the opening fence names a language other than YAML. */
  language?: string;
}

const OPENING = /^(?:-{2,}|[—–]-*)[ \t]*(?:ya?ml[ \t]*)?$/i;
const CLOSING = /^(?:-{2,}|[—–]-*|\.\.\.)[ \t]*$/;
const OTHER_LANGUAGE = /^---[ \t]*(?!ya?ml\b)([a-z]\w*)[ \t]*$/i;
const BODY = /^\s*(?:##|```|~~~|[-*+] )/;
const KEY = /^(["']?)([\p{L}\p{N}_$][\p{L}\p{N}_$./ -]{0,79})\1[ \t]*:(?!\/\/)/u;
const MOST_LINES_ABOVE = 8;

/** Finds the header, also under a title, with a mistyped fence, or with no closing fence. */
export function locateHeader(lines: readonly string[]): HeaderBlock | undefined {
  const first = lines.findIndex((line) => line.trim() !== '');
  const language = OTHER_LANGUAGE.exec(lines[first] ?? '')?.[1];
  if (language) return { ...measure(lines, first), language };
  const top = lines.slice(0, first + MOST_LINES_ABOVE + 1);
  const open = top.findIndex((line) => OPENING.test(line) || BODY.test(line));
  const fence = top[open] ?? '';
  if (!OPENING.test(fence)) return undefined;

  const block = measure(lines, open);
  const isClosed = block.bodyStart > block.end;
  const keys = lines.slice(open + 1, block.end).flatMap((line) => splitKey(line.trim())?.key ?? []);
  // Under a title, two `---` lines may be horizontal rules. They are a header only if what they
  // enclose looks like one.
  const looksLikeHeader =
    keys.some((key) => /^[a-z][\w-]*$/.test(key)) || (isClosed && keys.length > 1);
  const isAtTop = open === first && isClosed && (keys.length > 0 || fence.trim() === '---');
  return isAtTop || (looksLikeHeader && (isClosed || open === first)) ? block : undefined;
}

export function splitKey(line: string): { key: string; rest: string } | undefined {
  const match = KEY.exec(line);
  return match ? { key: (match[2] ?? '').trim(), rest: line.slice(match[0].length) } : undefined;
}

/** Keys that differ only by case or by `-`, `_` and space are one key. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, '');
}

/**
 * Finds the header's end. The search stops at body text, so that a horizontal rule further down is
 * not taken for the closing fence.
 */
function measure(lines: readonly string[], open: number): HeaderBlock {
  let gap: number | undefined;
  let takesItems = false;
  let isPastHeading = false;
  let index = open + 1;
  for (; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (CLOSING.test(line)) return { open, end: index, bodyStart: index + 1 };
    const entry = splitKey(line);
    if (line.trim() === '' || line.startsWith('#')) {
      if (index > open + 1) gap ??= index;
      isPastHeading ||= line.startsWith('##');
      takesItems &&= !line.startsWith('##');
    } else if (entry) {
      if (!isPastHeading && /^[a-z]/.test(entry.key)) gap = undefined;
      takesItems = /^\s*(?:[#&]|$)/.test(entry.rest);
    } else if (gap !== undefined && !/^[\s\]}]/.test(line) && !(takesItems && line[0] === '-')) {
      break;
    }
  }
  return { open, end: gap ?? index, bodyStart: gap ?? index };
}
