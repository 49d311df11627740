import * as z from 'zod';
import type { EventKind } from '../core/events';
import { isGitMarker } from '../formats/merge/git-markers';
import { SPANS } from './own-changes';
import { cleanText } from './transaction';

/** The fields of an event that the store indexes. */
interface IndexedEvent {
  id: string;
  type: string;
  subject: string;
  at: number;
  day: string;
}

export interface Reading {
  event?: IndexedEvent;
  problem?: string;
}

const MOST_LEVELS = 64;
const INSTANT = z.regexes.datetime({ offset: true });

/** Checks one line of a JSONL file, and under `events/` reads what the index needs. */
export function readLine(
  path: string,
  text: string,
  kinds: readonly EventKind<unknown>[] = [],
): Reading {
  if (isTooDeep(text)) return skip(`Nesting is over the limit of ${MOST_LEVELS} levels.`);
  if (isGitMarker(text))
    return skip("This is Git's conflict marker. The lines of both sides count.");
  const fields = parseObject(text);
  if (!fields) return skip('Not a JSON object.');
  if (!path.startsWith('events/')) return {};

  const [id, type, subject, at, day] = [
    fields.id,
    fields.type,
    fields.subject,
    fields.at,
    fields.day,
  ].map((value) => (typeof value === 'string' ? cleanText(value) : undefined));
  if (!id || !type || subject === undefined || !at || !day) {
    return skip('An event needs id, type, subject, at and day.');
  }
  if (!INSTANT.test(at)) {
    return skip('"at" must be a time with its offset, such as 2026-03-10T09:30:00+01:00.');
  }
  if (!z.regexes.date.test(day)) return skip('"day" must be a date such as 2026-03-10.');
  const event = { id, type, subject, at: Date.parse(at), day };
  const issue = kinds.find((kind) => kind.type === type)?.data.safeParse(fields).error?.issues[0];
  if (!issue) return { event };
  // Its id still counts, and a later version may be able to read the rest.
  const cause = `"${issue.path.join('.')}" does not fit a ${type} event. ${issue.message}.`;
  return { event, ...skip(cause) };
}

/** True for a line of about the last day. A session's time has no zone, so it may be hours out. */
export function isRecent(text: string, now: number): boolean {
  const at = isTooDeep(text) ? undefined : parseObject(text)?.at;
  return typeof at === 'string' && Date.parse(at) > now - SPANS.day;
}

function skip(cause: string) {
  return { problem: `${cause} The line is skipped and kept.` };
}

function isTooDeep(text: string): boolean {
  if (!text.includes('[') && !text.includes('{', 1)) return false;
  let depth = 0;
  let isQuoted = false;
  for (let index = 0; index < text.length && depth <= MOST_LEVELS; index++) {
    const character = text.charAt(index);
    if (character === '\\') index++;
    else if (character === '"') isQuoted = !isQuoted;
    else if (!isQuoted)
      depth += Number('[{'.includes(character)) - Number(']}'.includes(character));
  }
  return depth > MOST_LEVELS;
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isObject ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
