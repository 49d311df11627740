import * as z from 'zod';
import { UserError } from '../../calls/errors';
import { CAPTURE_KINDS, readCapture, type Capture } from '../../formats/captures/capture';
import { patchHeader, type HeaderChanges } from '../../formats/header/header';
import type { Context, RecordFilter } from '../context';
import { wholeFile } from '../document-kind';
import { defineEvent, readEvents } from '../events';
import { projectFields } from '../projects/identity';
import { isFlagged, isPromotable, isSkillCandidate } from './rules';

export const VAULT = 'vault/learnings/';
/** The section that takes what was written with a repeat. */
export const SEEN_AGAIN = 'Seen again';
/** The label of the few captures that Today may offer, so that it need not read them all. */
export const OFFERED = 'offered';

export const captureKind = wholeFile(
  { name: 'capture', version: 2, paths: /^vault\/learnings\/(?:LRN|ERR|FEAT)-[^/]+\.md$/i },
  (text, path) => readCapture(text, path.slice(folderOf(path).length)),
  (capture) => ({
    key: capture.id,
    topic: isFlagged(capture) || isSkillCandidate(capture) ? OFFERED : undefined,
    day: capture.lastSeen,
  }),
);

export const author = z.enum(['user', 'agent']);

/** One failure or logged capture. The subject is its pattern key. */
export const seen = defineEvent(
  'capture.seen',
  z.object({
    /** The capture's id. Absent while an agent's failure has not recurred. */
    capture: z.string().optional(),
    ...projectFields.shape,
    task: z.string().optional(),
    by: author,
    /** `first` made an error's file. A `retry` is part of the occurrence before it. */
    as: z.enum(['first', 'retry']).optional(),
  }),
);

/** The subject is a pattern key. */
export const ignored = defineEvent('capture.ignored', z.object({ ignored: z.boolean() }));

export interface ListedCapture extends Capture {
  /** Relative to the learning folder, or absolute for one in a workspace's own vault. */
  path: string;
  flagged: boolean;
  promotable: boolean;
  skillCandidate: boolean;
}

export const captureFilter = z.object({
  kind: z.enum(CAPTURE_KINDS).optional(),
  status: z.string().optional(),
  project: z.string().optional(),
  /** Last seen on this day or later. */
  fromDay: z.iso.date().optional(),
});

/** The most recently seen come first. */
export function listCaptures(
  context: Context,
  { fromDay, ...wanted }: z.output<typeof captureFilter> = {},
): ListedCapture[] {
  const keys = ['kind', 'status', 'project'] as const;
  return selectCaptures(context, { fromDay }).filter((capture) =>
    keys.every((key) => wanted[key] === undefined || wanted[key] === capture[key]),
  );
}

export function selectCaptures(context: Context, filter: RecordFilter): ListedCapture[] {
  const order = ({ lastSeen = '', id }: Capture) => lastSeen + id.slice(id.indexOf('-'));
  return context.documents
    .records(captureKind, filter)
    .map(({ path, value }) => ({
      ...value,
      path,
      flagged: isFlagged(value),
      promotable: isPromotable(value),
      skillCandidate: isSkillCandidate(value),
    }))
    .sort((a, b) => Number(order(a) < order(b)) - Number(order(a) > order(b)));
}

/** By path or by id. Of two with one id, that in the folder of the file `near` wins. */
export function findCapture(
  context: Context,
  name: string,
  near = VAULT,
): ListedCapture | undefined {
  if (/[/\\]/.test(name)) return selectCaptures(context, { path: name })[0];
  const found = selectCaptures(context, { key: name });
  return found.find(({ path }) => folderOf(path) === folderOf(near)) ?? found[0];
}

export function requireCapture(context: Context, name: string): ListedCapture {
  const path = findCapture(context, name)?.path;
  // Asking by path reads the file again, so that a change starts from the newest text.
  const capture = path === undefined ? undefined : findCapture(context, path);
  if (!capture) throw new UserError(`There is no capture "${name}".`);
  return capture;
}

/** What the user ran into, retries and agents left out: one entry an occurrence, oldest first. */
export function listOccurrences(context: Context, range?: { fromDay?: string; toDay?: string }) {
  return readEvents(context, seen, range).flatMap(({ capture, by, as, day, project, subject }) =>
    capture && by === 'user' && as !== 'retry'
      ? [{ capture, patternKey: subject, day, project }]
      : [],
  );
}

export function ignoredKeys(context: Context): Set<string | undefined> {
  const choices = new Map(
    readEvents(context, ignored).map((event) => [event.subject, event.ignored]),
  );
  return new Set([...choices].flatMap(([key, isIgnored]) => (isIgnored ? key : [])));
}

export function patchCapture(context: Context, path: string, changes: HeaderChanges): void {
  context.documents.write(path, patchHeader(textAt(context, path), changes));
}

export function textAt(context: Context, path: string): string {
  return context.documents.read(path) ?? '';
}

/** The folder of a file, with its final separator. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
