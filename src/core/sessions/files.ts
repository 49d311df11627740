import {
  readSessions,
  writeSessionLine,
  type SessionLine,
  type SessionRecord,
} from '../../formats/sessions/sessions';
import type { Context } from '../context';
import { remembered } from '../figures';
import { sessionKey } from './tracking';

export interface SessionName {
  topic: string;
  id: string;
}

/** A session as its topic's file has it. */
export interface Filed extends SessionRecord, SessionName {
  key: string;
  /** A topic has one open session at most: the newest that has no end. */
  canBeOpen: boolean;
}

const SESSIONS_PATH = /^topics\/([^/]+)\/progress\/sessions\.jsonl$/;

/** The topics that have a file of sessions. */
export function sessionTopics(context: Context): string[] {
  return context.lines.files('topics/').flatMap(({ path }) => SESSIONS_PATH.exec(path)?.[1] ?? []);
}

export function filedUnder(context: Context, topic: string): readonly Filed[] {
  return context.lines.files(pathOf(topic)).length > 0 ? readFiled(context, topic) : [];
}

export function findFiled(context: Context, { topic, id }: SessionName): Filed | undefined {
  return filedUnder(context, topic).findLast((filed) => filed.id === id);
}

const readFiled = remembered(
  (topic) => `session lines ${topic}`,
  (context, topic: string) => {
    const records = readSessions(context.lines.read(pathOf(topic))).value;
    const newest = records.findLast(({ end }) => !end);
    return records.map((record): Filed => {
      const canBeOpen = record === newest && !record.discarded;
      return { ...record, topic, key: sessionKey(topic, record.id), canBeOpen };
    });
  },
);

export function appendLine(context: Context, topic: string, line: SessionLine): void {
  context.lines.append(pathOf(topic), writeSessionLine(line));
}

function pathOf(topic: string): string {
  return `topics/${topic}/progress/sessions.jsonl`;
}
