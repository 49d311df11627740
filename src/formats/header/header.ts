import { UserError } from '../../calls/errors';
import { locateHeader, plainKey } from './block';
import { entryValues, headerEntries, type HeaderEntry } from './entries';
import { quote, readScalar, writeScalar } from './scalar';
import type { Parsed } from '../files/parsed';
import { readCount, readDate, readMinutes } from '../files/values';

export interface Header {
  /** Keys as written. The getters of `headerGetters` forgive case, `-` and `_`. */
  fields: Record<string, unknown>;
  /** The line of each key. */
  lines: Record<string, number>;
  /** The text below the header; all of it when there is none. */
  body: string;
  bodyLine: number;
}

/** A plain list is written inline, and `{ block }` with one item a line. */
type HeaderValue = string | number | boolean | readonly string[] | { block: readonly string[] };

export type HeaderChanges = Record<string, HeaderValue | undefined>;

export type HeaderGetters = ReturnType<typeof headerGetters>;

/** A comment after an inline list. One that holds a quote or a bracket may be part of an item. */
const AFTER_LIST = /\](\s+#[^\]"']*)$/;

export function readHeader(text: string): Parsed<Header> {
  const lines = text.split('\n');
  const block = locateHeader(lines);
  const bodyStart = block?.bodyStart ?? 0;
  const body = lines.slice(bodyStart).join('\n');
  const header: Header = { fields: {}, lines: {}, body, bodyLine: bodyStart + 1 };
  if (!block) return { value: header, problems: [] };
  if (block.language) {
    const message = `The header is written in "${block.language}", and only YAML is read.`;
    return { value: header, problems: [{ line: block.open + 1, message }] };
  }

  const unclosed = { line: block.open + 1, message: 'The header has no closing "---" line.' };
  const problems = block.end === bodyStart ? [unclosed] : [];
  const entries = headerEntries(lines, block);
  const values = entryValues(entries.value);
  const found = new Map<string, { key: string; value: unknown; line: number }>();
  entries.value.forEach(({ key, start }, index) => {
    const value = values.value[index];
    const earlier = found.get(plainKey(key));
    if (!earlier) found.set(plainKey(key), { key, value, line: start + 1 });
    else if (JSON.stringify(earlier.value) !== JSON.stringify(value)) {
      const message = `"${key}" is given twice. The value on line ${earlier.line} is used.`;
      problems.push({ line: start + 1, message });
    }
  });
  header.fields = Object.fromEntries([...found.values()].map(({ key, value }) => [key, value]));
  header.lines = Object.fromEntries([...found.values()].map(({ key, line }) => [key, line]));
  return { value: header, problems: [...problems, ...entries.problems, ...values.problems] };
}

/** Typed access to a header. A value that cannot be read is absent, and joins `header.problems`. */
export function headerGetters(header: Parsed<Header>) {
  const { fields, lines } = header.value;
  const keys = new Map(Object.keys(fields).map((key) => [plainKey(key), key]));
  const valueOf = (key: string) => fields[keys.get(plainKey(key)) ?? ''];
  const report = (key: string, message: string) => {
    const line = lines[keys.get(plainKey(key)) ?? ''] ?? 1;
    header.problems.push({ line, message: `${key}: ${message}` });
  };
  const scalarText = (key: string, value: unknown) => {
    if (typeof value === 'string') return value.trim() === '' ? undefined : value;
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    if (value !== null && value !== undefined) report(key, 'Expected text, not nested data.');
    return undefined;
  };
  const list = (key: string) => {
    const value = valueOf(key);
    if (Array.isArray(value)) return value.flatMap((item) => scalarText(key, item) ?? []);
    return (scalarText(key, value) ?? '').split(',').flatMap((item) => item.trim() || []);
  };
  const text = (key: string) =>
    Array.isArray(valueOf(key)) ? list(key).join(', ') || undefined : scalarText(key, valueOf(key));
  const convert = <Value>(key: string, read: (text: string) => Parsed<Value | undefined>) => {
    const written = text(key)?.split(/\s#/)[0]?.trim();
    if (!written) return undefined;
    const { value, problems } = read(written);
    for (const { message } of problems) report(key, message);
    return value;
  };
  const number = (key: string) => {
    const value = valueOf(key);
    return typeof value === 'number' ? value : convert(key, readCount);
  };
  const minutes = (key: string) => convert(key, readMinutes);
  const date = (key: string) => convert(key, readDate);
  const oneOf = <Choice extends string>(
    key: string,
    choices: readonly Choice[],
    synonyms: Record<string, Choice> = {},
  ) =>
    convert<Choice>(key, (written) => {
      const isMeant = (word: string) => plainKey(word) === plainKey(written);
      const value =
        choices.find(isMeant) ?? Object.entries(synonyms).find(([word]) => isMeant(word))?.[1];
      const message = `"${written.slice(0, 60)}" is not one of ${choices.join(', ')}.`;
      return { value, problems: value === undefined ? [{ line: 1, message }] : [] };
    });
  return { text, list, number, minutes, date, oneOf };
}

/** Both fences and a final newline. Keys whose value is undefined are left out. */
export function writeHeader(fields: HeaderChanges): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : entryLines(key, value),
  );
  return ['---', ...lines, '---', ''].join('\n');
}

/** Sets keys in place and adds new ones at the end. Undefined removes a key. */
export function patchHeader(text: string, changes: HeaderChanges): string {
  let lines = text.split('\n');
  const block = locateHeader(lines);
  if (!block) {
    if (Object.values(changes).every((value) => value === undefined)) return text;
    return `${writeHeader(changes)}${text === '' || text.startsWith('\n') ? '' : '\n'}${text}`;
  }
  if (block.language) {
    throw new UserError(`A "${block.language}" header cannot be changed. Start it with "---".`);
  }
  const linesBelow = lines.length - block.end;
  for (const [key, value] of Object.entries(changes)) {
    const entries = headerEntries(lines, { ...block, end: lines.length - linesBelow }).value;
    const [first, ...repeats] = entries.filter((entry) => plainKey(entry.key) === plainKey(key));
    for (const { start, end } of repeats.reverse()) lines.splice(start, end - start);
    const written = value === undefined ? [] : replacement(key, value, first);
    if (!written) continue;
    const start = first?.start ?? lines.length - linesBelow;
    const indented = written.map((line) => (entries[0]?.indent ?? '') + line);
    lines = [...lines.slice(0, start), ...indented, ...lines.slice(first?.end ?? start)];
  }
  return lines.join('\n');
}

/** Gives nothing when the entry already holds the value, however it is spelled. */
function replacement(key: string, value: HeaderValue, old?: HeaderEntry): string[] | undefined {
  if (!old) return entryLines(key, value);
  const wanted = typeof value === 'object' && 'block' in value ? value.block : value;
  if (JSON.stringify(entryValues([old]).value[0]) === JSON.stringify(wanted)) return undefined;
  const [head = '', ...items] = entryLines(old.key, value);
  const comment = readScalar(old.key, old.rest)?.comment ?? AFTER_LIST.exec(old.rest)?.[1] ?? '';
  if (comment === '' || typeof value !== 'string') return [head + comment, ...items];
  const readsBack = readScalar(old.key, writeScalar(value) + comment)?.value === value;
  return [(readsBack ? head : `${old.key}: ${quote(value)}`) + comment];
}

function entryLines(key: string, value: HeaderValue): string[] {
  if (typeof value !== 'object') return [`${key}: ${writeScalar(value)}`];
  if ('block' in value) {
    if (value.block.length === 0) return [`${key}: []`];
    return [`${key}:`, ...value.block.map((item) => `  - ${writeScalar(item)}`)];
  }
  const items = value.map((item) => (/[,[\]{}]/.test(item) ? quote(item) : writeScalar(item)));
  return [`${key}: [${items.join(', ')}]`];
}
