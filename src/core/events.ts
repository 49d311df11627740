import * as z from 'zod';
import { studyDay, timestamp } from './calendar';
import type { Context, EventFilter } from './context';

export interface EventKind<Data> {
  type: string;
  data: z.ZodType<Data>;
}

/** One line of `events/<device>-YYYY-MM.jsonl`. */
export type Event<Data> = Data & {
  id: string;
  /** What it is about: a topic, a card, a question. Events can be looked up by it. */
  subject: string;
  /** The instant with its UTC offset. */
  at: string;
  day: string;
};

const undone = defineEvent<object>('undo', z.object({}));

/** The type and the data's keys are stored for good: add optional keys, and rename none. */
export function defineEvent<Data extends object>(
  type: string,
  data: z.ZodType<Data>,
): EventKind<Data> {
  return { type, data };
}

/**
 * Appends an event and returns its id. An event that a rule derives or an import brings passes
 * its own `id`, and is then recorded once, however often and on however many machines this runs.
 */
export function recordEvent<Data extends object>(
  context: Context,
  kind: EventKind<Data>,
  event: { subject: string; id?: string; instant?: number } & NoInfer<Data>,
): string {
  const { type } = kind;
  const { subject, id = context.newId(), instant = context.now, ...data } = event;
  if (event.id !== undefined && context.lines.hasEvent(id)) return id;
  const day = studyDay(context, instant);
  const line = {
    id,
    type,
    subject,
    at: timestamp(context, instant),
    day,
    ...kind.data.parse(data),
  };
  context.lines.append(`events/${context.device}-${day.slice(0, 7)}.jsonl`, JSON.stringify(line));
  return id;
}

/** Oldest first. With no filter the list is kept in memory, so callers must not change it. */
export function readEvents<Data extends object>(
  context: Context,
  kind: EventKind<Data>,
  filter?: Omit<EventFilter, 'type'>,
): readonly Event<Data>[] {
  if (filter) return selectEvents(context, kind, filter);
  return context.figure({
    name: `events ${kind.type}`,
    keptIn: 'memory',
    derive: (watched) => readMonths(watched, kind),
  });
}

/** Each month is kept in memory until it changes. */
function readMonths<Data extends object>(context: Context, kind: EventKind<Data>): Event<Data>[] {
  return context.lines.eventMonths(kind.type).flatMap((month) =>
    context.figure({
      name: `events ${kind.type} ${month}`,
      keptIn: 'memory',
      derive: (watched) => selectEvents(watched, kind, daysOfMonth(month)),
    }),
  );
}

export function daysOfMonth(month: string): { fromDay: string; toDay: string } {
  return { fromDay: `${month}-01`, toDay: `${month}-31` };
}

/** Cancels an event by appending a line that names it. */
export function undoEvent(context: Context, id: string): void {
  recordEvent(context, undone, { subject: id, id: `undo-${id}` });
}

/** The store has checked the fields that all events share. */
function selectEvents<Data extends object>(
  context: Context,
  kind: EventKind<Data>,
  filter: Omit<EventFilter, 'type'>,
): Event<Data>[] {
  return context.lines.events({ type: kind.type, ...filter }).flatMap((line) => {
    const json = JSON.parse(line) as Event<object>;
    const { id, subject, at, day } = json;
    const { data } = kind.data.safeParse(json);
    return data ? Object.assign(data, { id, subject, at, day }) : [];
  });
}
