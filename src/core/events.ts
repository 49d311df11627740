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

const envelope = z.object({
  id: z.string(),
  subject: z.string(),
  at: z.iso.datetime({ offset: true }),
  day: z.iso.date(),
});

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
  return context.lines.remember(`events:${kind.type}`, eventStamp(context, kind), () =>
    readMonths(context, kind, () => true),
  );
}

/** The events of some months (`YYYY-MM`). Each month is kept until it changes. */
export function readMonths<Data extends object>(
  context: Context,
  kind: EventKind<Data>,
  isWanted: (month: string) => boolean,
): Event<Data>[] {
  return keptByMonth(context, kind, { name: `events:${kind.type}`, isWanted }, (days) =>
    selectEvents(context, kind, days),
  );
}

/** Rows derived from each month's events, and kept until those change. They must survive JSON. */
export function keptByMonth<Row>(
  context: Context,
  { type }: { type: string },
  { name, isWanted = () => true }: { name: string; isWanted?: (month: string) => boolean },
  derive: (days: { fromDay: string; toDay: string }) => Row[],
): Row[] {
  // An event gives way to one with its id in an earlier month, so their stamps count too.
  let stamps = '';
  return context.lines.eventMonths(type).flatMap(({ month, stamp }) => {
    stamps += stamp;
    if (!isWanted(month)) return [];
    return context.lines.keep(`${name}:${month}`, stamps, () =>
      derive({ fromDay: `${month}-01`, toDay: `${month}-31` }),
    );
  });
}

/** Changes whenever `readEvents` would give something else. For `lines.remember`. */
export function eventStamp(context: Context, kind: { type: string }): string {
  return context.lines
    .eventMonths(kind.type)
    .map(({ stamp }) => stamp)
    .join();
}

/** Cancels an event by appending a line that names it. */
export function undoEvent(context: Context, id: string): void {
  recordEvent(context, undone, { subject: id, id: `undo-${id}` });
}

function parseEvent<Data extends object>(kind: EventKind<Data>, line: string): Event<Data>[] {
  const json: unknown = JSON.parse(line);
  const head = envelope.safeParse(json);
  const data = kind.data.safeParse(json);
  return head.success && data.success ? [Object.assign(data.data, head.data)] : [];
}

function selectEvents<Data extends object>(
  context: Context,
  kind: EventKind<Data>,
  filter: Omit<EventFilter, 'type'>,
) {
  return context.lines
    .events({ type: kind.type, ...filter })
    .flatMap((line) => parseEvent(kind, line));
}
