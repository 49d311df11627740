import * as z from 'zod';
import { KIND_FORMS, type CaptureKind } from '../../formats/captures/capture';
import type { Context } from '../context';
import { defineEvent, readEvents, recordEvent } from '../events';
import { listCaptures, seen } from './records';

/** The subject is an id that no other capture may get, whatever becomes of its file. */
const idRetired = defineEvent<object>('capture.retired', z.object({}));

export function retireId(context: Context, id: string): void {
  recordEvent(context, idRetired, { subject: id, id: `retired-${id}` });
}

export function freeId(context: Context, kind: CaptureKind, day: string, folder: string): string {
  return nextId(kind, day, takenIds(context, folder, { fromDay: day }));
}

/** Deleted captures count too, since a link or a promoted rule may still name their ids. */
export function takenIds(context: Context, folder: string, range: { fromDay?: string } = {}) {
  const idOfFile = (path: string) => path.slice(folder.length, -'.md'.length).toUpperCase();
  return new Set([
    ...context.documents.list(folder).map(idOfFile),
    ...listCaptures(context).map(({ id }) => id),
    ...readEvents(context, idRetired).map(({ subject }) => subject),
    ...readEvents(context, seen, range).flatMap(({ capture }) => capture ?? []),
  ]);
}

/** The id after the highest one that is taken for that kind and day. */
export function nextId(kind: CaptureKind, day: string, taken: Set<string>): string {
  const stem = `${KIND_FORMS[kind].prefix}-${day.replaceAll('-', '')}-`;
  const numbered = new RegExp(String.raw`${stem}(\d{1,9})(?:\.md)?$`, 'i');
  const numbers = [...taken].map((id) => Number(numbered.exec(id)?.[1] ?? 0));
  const highest = numbers.reduce((most, number) => Math.max(most, number), 0);
  return stem + String(highest + 1).padStart(3, '0');
}
