import { plainKey } from './block';

/** A value on one line, and the comment after it with its leading space. */
interface Scalar {
  value: unknown;
  comment: string;
}

/** Keys that hold a sentence, where `#12` and `[WIP]` are part of the text. */
const PROSE_KEY = /^(?:title|summary|topic|lesson|milestoneworkedon|gapaddressed|abandonedreason)$/;
const CHOICE_KEY =
  /^(?:status|(?:learning)?style|level|kind|type|category|priority|severity|complexity|area|runner|format|sessionlength|durationapprox)$/;
const QUOTED = /^("(?:[^"\\]|\\.){0,100000}"|'(?:[^']|''){0,100000}')(\s+#.*)?$/s;
const WIKI_LINK = /\[\[[^[\],"']+\]\]/g;
const PLAIN_START = /^(?:[\p{L}\p{N}/(_$]|[~.]+\/)/u;
const NEEDS_QUOTES = /[\p{C}\u2028\u2029]|:\s|\s#|[\s:]$/u;
const NOT_TEXT =
  /^(?:true|false|null|yes|no|on|off|y|n|0[xob][\da-f_]+|\d[\d_.:]*(?:e[+-]?\d+)?)$/i;

/** Reads the common one-line values without a YAML parser. Gives nothing for the rest. */
export function readScalar(key: string, written: string): Scalar | undefined {
  const text = written.trim();
  if (text === '' || /^#(?:\s|$)/.test(text)) return { value: null, comment: text && ` ${text}` };
  if (/^["']/.test(text)) return readQuoted(key, text);
  const isProse = PROSE_KEY.test(plainKey(key)) && !/^(?:[&*]\w|[|>][+-]?$)/.test(text);
  if (isProse || !/^[[{&*!|>]/.test(text)) return readPlain(plainKey(key), text);
  const links = text.match(WIKI_LINK);
  if (links && /^\[?[\s,]*\]?$/.test(text.replace(WIKI_LINK, ''))) {
    return { value: [...links], comment: '' };
  }
  if (!/^\[[^[\]{}"':&*!]*\]$/.test(text)) return undefined;
  const items = text.slice(1, -1).split(',');
  const value = items.flatMap((item) => (item.trim() === '' ? [] : [typed(item.trim())]));
  return { value, comment: '' };
}

/** Plain where every YAML reader would give the same text back, quoted otherwise. */
export function writeScalar(value: string | number | boolean): string {
  if (typeof value !== 'string') return String(value);
  const isPlain = PLAIN_START.test(value) && !NEEDS_QUOTES.test(value) && !NOT_TEXT.test(value);
  return isPlain ? value : quote(value);
}

export function quote(value: string): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function readQuoted(key: string, text: string): Scalar | undefined {
  const [, quoted, comment = ''] = QUOTED.exec(text) ?? [];
  if (quoted?.startsWith("'")) return { value: quoted.slice(1, -1).replaceAll("''", "'"), comment };
  if (quoted && isWindowsPath(key, quoted)) return { value: quoted.slice(1, -1), comment };
  try {
    return { value: JSON.parse(quoted ?? text), comment };
  } catch {
    return undefined;
  }
}

/** A Windows path in double quotes is meant literally: `\n` in `C:\new` is no line break. */
function isWindowsPath(key: string, quoted: string): boolean {
  if (!/^"[a-z]:\\[^\\"]/i.test(quoted)) return false;
  return /path|repo|folder/i.test(key) || /\\[^\\"bfnrtu]/.test(quoted.replaceAll('\\\\', ''));
}

function readPlain(key: string, text: string): Scalar {
  const before = text.split(/\s#/, 1)[0]?.trimEnd() ?? '';
  const comment = text.slice(before.length);
  if (comment !== '' && !isComment(key, before, comment)) return { value: text, comment: '' };
  return { value: typed(before), comment };
}

function isComment(key: string, before: string, comment: string): boolean {
  if (CHOICE_KEY.test(key) || /^\s{2,}#\s/.test(comment)) return true;
  if (PROSE_KEY.test(key)) return /^[a-z_]+$/.test(before) && /^\s#\s/.test(comment);
  return /^(?:\d[\d:.T-]*|true|false)$/.test(before) || /^\s#\s/.test(comment);
}

/** `007` and `1.10` stay text, because a number would not give them back. */
function typed(text: string): unknown {
  if (text === 'true' || text === 'false') return text === 'true';
  if (text === 'null' || text === '~') return null;
  const number = Number(text);
  return Number.isFinite(number) && String(number) === text ? number : text;
}
