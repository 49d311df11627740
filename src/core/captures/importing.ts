import {
  dayOfId,
  relatedLinks,
  writeCapture,
  type CaptureDraft,
} from '../../formats/captures/capture';
import { patchHeader } from '../../formats/header/header';
import { studyDay, wallTime } from '../calendar';
import type { Context } from '../context';
import { nextId, takenIds } from './ids';
import { listCaptures, VAULT } from './records';

/** Another tool's capture. `text` is given when it is a file in the vault's own form already. */
export interface Incoming extends CaptureDraft {
  origin: string;
  text?: string;
}

const NUMBERED = /^(?:LRN|ERR|FEAT)-\d{8}-\d{3,9}$/;

/** Adds the entries that are new, without looking for repeats, and returns how many it added. */
export function importCaptures(context: Context, incoming: readonly Incoming[]): number {
  const taken = takenIds(context, VAULT);
  const fresh = unimported(context, incoming);

  // Ids that are free are handed out first, so that a renumbered entry does not take one of them.
  const ids = new Map<Incoming, string>();
  for (const entry of fresh) {
    if (!entry.id || !NUMBERED.test(entry.id) || taken.has(entry.id)) continue;
    ids.set(entry, entry.id);
    taken.add(entry.id);
  }
  for (const entry of fresh.filter((each) => !ids.has(each))) {
    const day = dayOfId(entry.id ?? '') ?? entry.firstSeen ?? studyDay(context);
    const id = nextId(entry.kind, day, taken);
    ids.set(entry, id);
    taken.add(id);
  }

  const idsByOrigin = new Map(listCaptures(context).map(({ origin, id }) => [origin, id]));
  const renamed = new Map(
    incoming
      .toReversed()
      .map((entry) => [entry.id, ids.get(entry) ?? idsByOrigin.get(entry.origin) ?? entry.id]),
  );
  for (const [entry, id] of ids) {
    // A link to an entry that did not come along would point at a stranger with the same id.
    const related = (entry.related ?? []).flatMap(
      (link) => renamed.get(link) ?? (taken.has(link) ? [] : link),
    );
    const text = entry.text ?? writeCapture({ ...entry, ...timesOf(context, entry), id });
    const { origin, project, projectId, projectRoot } = entry;
    const identity = { project, 'project-id': projectId, 'project-root': projectRoot };
    const changes = { id, ...identity, origin, related: relatedLinks(related) };
    const formerId = entry.id !== undefined && entry.id !== id && { 'former-id': entry.id };
    context.documents.write(`${VAULT}${id}.md`, patchHeader(text, { ...changes, ...formerId }));
  }
  return fresh.length;
}

export function unimported(context: Context, incoming: readonly Incoming[]): Incoming[] {
  const sameness = ({ id, logged, title, project }: Omit<CaptureDraft, 'sections'>) =>
    [id, logged, title, project].join('\n');
  const known = new Set(
    listCaptures(context).flatMap((capture) => [capture.origin, sameness(capture)]),
  );
  return incoming.filter((entry) => {
    // A file that Etude wrote itself has no origin, so it is recognised by its content.
    const isNew = !known.has(entry.origin) && !(entry.text && known.has(sameness(entry)));
    known.add(entry.origin);
    return isNew;
  });
}

function timesOf(context: Context, { logged, firstSeen, lastSeen }: Incoming) {
  const instant = logged?.endsWith('Z') ? Date.parse(logged) : NaN;
  const local = Number.isNaN(instant) ? logged?.replace('Z', '') : wallTime(context, instant);
  const today = studyDay(context);
  return {
    logged: local ?? wallTime(context),
    firstSeen: firstSeen ?? today,
    lastSeen: lastSeen ?? today,
  };
}
