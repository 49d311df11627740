import type { Context } from '../context';
import type { DocumentKind } from '../document-kind';
import { eventStamp } from '../events';
import { renameStamp } from '../topics/renames';

interface Sources {
  kinds: DocumentKind<unknown>[];
  events?: { type: string }[];
  /** Anything else that the value depends on, such as the day. */
  others?: string[];
}

/** Works a value out again only when its sources have changed. Callers must not change it. */
export function remembered<Value>(
  context: Context,
  name: string,
  { kinds, events = [], others = [] }: Sources,
  derive: () => Value,
): Value {
  const stamps = [
    ...kinds.map((kind) => context.documents.stamp(kind)),
    ...events.map((kind) => eventStamp(context, kind)),
    renameStamp(context),
    ...others,
  ];
  return context.lines.remember(`insights:${name}`, stamps.join('|'), derive);
}
