import type { Context } from '../context';
import { readMemoryFigures } from './memory';
import { readProgressFigures } from './progress';
import type { Filter } from './range';

export type Figures = ReturnType<typeof readFigures>;

/** Every figure of a period, which the report words. The page asks for the two halves in turn. */
export function readFigures(context: Context, filter: Filter) {
  return { ...readMemoryFigures(context, filter), ...readProgressFigures(context, filter) };
}
