import { sharedEnds } from '../merge/line-changes';
import type { Parsed } from './parsed';

const LINE_END = /\r\n?|\n/g;
const UTF_16_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };
const UTF_8_MARK = '239,187,191';
const CURE =
  'In the editor, Reopen with Encoding until it reads right, then Save with Encoding as UTF-8';

/**
 * Text with LF line ends and no byte-order mark. Without a mark the bytes must be UTF-8, since a
 * wrong guess at another encoding would be saved as garbage.
 */
export function decodeText(bytes: Uint8Array): Parsed<string | undefined> {
  const refuse = (message: string) => ({ value: undefined, problems: [{ line: 1, message }] });
  const text = decode(bytes);
  if (text === undefined) return refuse(`it is not UTF-8. ${CURE}`);
  if (text.includes('\0')) return refuse(`it is binary, or text that is not UTF-8. ${CURE}`);
  // Files that were joined have a mark where each began, and sql.js drops one that starts a text.
  return { value: text.replace(/\r\n?/g, '\n').replace(/^\ufeff+/gm, ''), problems: [] };
}

/** UTF-8, with the original's line ends and its UTF-8 mark, so that unchanged lines keep their bytes. */
export function encodeLike(original: Uint8Array | undefined, text: string): Uint8Array {
  const mark = original?.subarray(0, 3).join() === UTF_8_MARK ? '\ufeff' : '';
  const restored = restoreLineEnds((original && decode(original)) ?? '', text);
  return new TextEncoder().encode(mark + restored);
}

function decode(bytes: Uint8Array): string | undefined {
  try {
    const encoding = UTF_16_MARKS[bytes.subarray(0, 2).join()] ?? 'utf-8';
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function restoreLineEnds(original: string, text: string): string {
  if (!original.includes('\r')) return text;
  const ends = original.match(LINE_END) ?? [];
  if (new Set(ends).size === 1) return text.replaceAll('\n', ends[0] ?? '\n');
  const lines = text.split('\n');
  const sources = matchLines(original.split(LINE_END), lines);
  let end = '';
  const restored = lines.map((line, index) => {
    if (index === lines.length - 1) return line;
    const wanted = ends[sources[index] ?? -1] ?? (end || '\n');
    // A lone CR and the LF of an empty line after it would read as one line end.
    end = end === '\r' && line === '' && wanted === '\n' ? '\r\n' : wanted;
    return line + end;
  });
  return restored.join('');
}

/** For each new line, the old line that it keeps or replaces. Linear, unlike a true diff. */
function matchLines(before: readonly string[], after: readonly string[]): number[] {
  const { head, tail } = sharedEnds(before, after);
  const places = new Map(before.map((line, index) => [line, index]));
  let previous = head - 1;
  return after.map((line, index) => {
    if (index < head) return index;
    if (index >= after.length - tail) return index + before.length - after.length;
    const isNext = before[previous + 1] === line || line === '';
    previous = isNext ? previous + 1 : (places.get(line) ?? previous + 1);
    return previous;
  });
}
