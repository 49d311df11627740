import { parseJson } from '../../formats/files/json';
import type { Event, EventKind } from '../events';

/** A line of a JSONL file, with the keys that Etude does not know. */
export type Fields = Record<string, unknown>;

/** Every version of the files that can name a project: present, deleted or in a backup. */
export interface Held {
  /** The versions of the documents whose path fits, wherever a copy of them lies. */
  documents(paths: RegExp): { path: string; text: string }[];
  /** Cancelled ones too. */
  events<Data extends object>(kind: EventKind<Data>): Event<Data>[];
  sessionLines(): { topic: string; line: Fields }[];
}

export function createHeld(): Held & { add: (path: string, text: string) => void } {
  const texts = new Map<string, Set<string>>();
  const linesOf = (paths: RegExp, needle = '') =>
    [...texts].flatMap(([path, lines]) =>
      (paths.test(path) ? [...lines] : []).flatMap((text) => {
        const line = text.includes(needle) ? parseLine(text) : undefined;
        return line ? [{ path, line }] : [];
      }),
    );
  return {
    add(given, text) {
      const path = homeOf(given);
      if (!/^(vault|cards|lessons)\/.+\.md$|\.jsonl$/i.test(path)) return;
      const known = texts.get(path) ?? new Set();
      for (const part of path.endsWith('.jsonl') ? text.split('\n') : [text]) known.add(part);
      texts.set(path, known);
    },
    documents: (paths) =>
      [...texts].flatMap(([path, versions]) =>
        paths.test(path) ? [...versions].map((text) => ({ path, text })) : [],
      ),
    events: <Data extends object>({ type, data }: EventKind<Data>) =>
      linesOf(EVENTS, `"${type}"`)
        .filter(({ line }) => line.type === type && data.safeParse(line).success)
        .map(({ line }) => line as Event<Data>),
    sessionLines: () => linesOf(SESSIONS).map(({ path, line }) => ({ topic: topicOf(path), line })),
  };
}

export const EVENTS = /^events\/.+\.jsonl$/;
export const SESSIONS = /^topics\/.+\.jsonl$/;

export function topicOf(sessionsPath: string): string {
  return sessionsPath.split('/')[1] ?? '';
}

/** The path of the file that a conflict copy or an imported version is a copy of. */
export function homeOf(path: string): string {
  return path.replace(/^((conflicts|imports\/versions)\/[^/]+\/)+/, '');
}

export function parseLine(text: string): Fields | undefined {
  const { json } = parseJson(text);
  return typeof json === 'object' && json !== null ? (json as Fields) : undefined;
}
