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

/**
 * Works a value out again only when its sources have changed, even after a restart. It must
 * survive JSON, and callers must not change it.
 */
export function remembered<Value>(
  context: Context,
  name: string,
  sources: Sources,
  derive: () => Value,
): Value {
  return context.lines.keep(`insights:${name}`, stampOf(context, sources), derive);
}

export function stampOf(context: Context, { kinds, events = [], others = [] }: Sources): string {
  return [
    ...kinds.map((kind) => context.documents.stamp(kind)),
    ...events.map((kind) => eventStamp(context, kind)),
    renameStamp(context),
    ...others,
  ].join('|');
}
