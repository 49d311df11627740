import { splitKey, type HeaderBlock } from './block';
import { readScalar } from './scalar';
import { readYaml, type YamlResult } from './yaml';
import type { Parsed, Problem } from '../files/parsed';

/** One key with the lines that hold its value, as indexes into the file's lines. */
export interface HeaderEntry {
  key: string;
  rest: string;
  more: string[];
  indent: string;
  start: number;
  end: number;
}

/** The YAML parser is slow enough for a file of the allowed size to stall it for a minute. */
const MOST_YAML = 50_000;

export function headerEntries(lines: readonly string[], block: HeaderBlock): Parsed<HeaderEntry[]> {
  const entries: HeaderEntry[] = [];
  const problems: Problem[] = [];
  let indent: string | undefined;
  for (let index = block.open + 1; index < block.end; index++) {
    const line = lines[index] ?? '';
    const last = entries.at(-1);
    const inBlockText = /^\s*[|>]/.test(last?.rest ?? '') && /^\s+\S/.test(line);
    if (/^\s*(?:#|$)/.test(line) && !inBlockText) continue;
    indent ??= line.slice(0, line.search(/\S/));
    const own = line.startsWith(indent) ? line.slice(indent.length) : line;
    const found = splitKey(own);
    if (found) {
      entries.push({ ...found, more: [], indent, start: index, end: index + 1 });
    } else if (last && /^[\s\]}-]/.test(own)) {
      for (; last.end <= index; last.end++) last.more.push(lines[last.end] ?? '');
    } else {
      problems.push({ line: index + 1, message: 'This header line is not "key: value".' });
    }
  }
  return { value: entries, problems };
}

/** Each key is read by itself, so that one line of invalid YAML cannot spoil the others. */
export function entryValues(entries: readonly HeaderEntry[]): Parsed<unknown[]> {
  const problems: Problem[] = [];
  const flats = entries.map(readFlat);
  const shared = readTogether(entries.filter((_, index) => flats[index] === undefined));
  const value = entries.map((entry, index) => {
    if (flats[index] !== undefined) return flats[index];
    const yaml = shared && shared.kind !== 'invalid' ? shared : readYaml(yamlOf(entry));
    if (yaml.kind === 'read') return yaml.fields[entry.key] ?? null;
    const meant = yaml.kind === 'invalid' ? readAsMeant(entry) : undefined;
    if (meant !== undefined) return meant;
    const message =
      yaml.kind === 'refused' ? yaml.message : `"${entry.key}" is not valid YAML: ${yaml.message}.`;
    if (problems.at(-1)?.message !== message) problems.push({ line: entry.start + 1, message });
    return null;
  });
  return { value, problems };
}

/** Limits the nested values' total size, and parses them as one if they may share an anchor. */
function readTogether(nested: readonly HeaderEntry[]): YamlResult | undefined {
  const source = nested.map(yamlOf).join('\n');
  if (source.length > MOST_YAML) {
    return { kind: 'refused', message: 'The header has over 50,000 characters of nested YAML.' };
  }
  return /[\s[,]&\w/.test(source) ? readYaml(source) : undefined;
}

function yamlOf({ key, rest, more, indent }: HeaderEntry): string {
  return [`${indent}"${key}": ${rest}`, ...more].join('\n');
}

/** One value or a list of them. Gives nothing for what only the YAML parser can read. */
function readFlat(entry: HeaderEntry): unknown {
  if (entry.more.length === 0) return readScalar(entry.key, entry.rest)?.value;
  const values = listItems(entry)?.map((item) => {
    if (/^\[\[[^[\],"']+\]\]$/.test(item)) return item;
    return /^-\s|^[^"'].*:(?:\s|$)/s.test(item) ? undefined : readScalar('', item)?.value;
  });
  return values?.includes(undefined) ? undefined : values;
}

function listItems({ rest, more }: HeaderEntry): string[] | undefined {
  const lines = more.filter((line) => !/^\s*(?:#|$)/.test(line));
  const marker = /^\s*- /.exec(lines[0] ?? '')?.[0];
  if (!marker || rest.trim() !== '') return undefined;
  if (!lines.every((line) => line.startsWith(marker))) return undefined;
  return lines.map((line) => line.slice(marker.length).trim());
}

/** Reads invalid YAML as the text or flat list that it looks like, but not as nested data. */
function readAsMeant(entry: HeaderEntry): unknown {
  const items = listItems(entry);
  if (items) return items.map((item) => readScalar('', item)?.value ?? item);
  if (entry.rest.trim() === '') return undefined;
  const text = [entry.rest, ...entry.more].map((line) => line.trim()).join(' ');
  if (/^\[[^[\]]*\]$/.test(text)) return text.slice(1, -1).split(',').map(unquoted);
  if (/^\[[^\]]*$|^\{[^}]*$/.test(text)) return undefined;
  return unquoted(text);
}

function unquoted(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/s, '$2');
}
