import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Context } from '../../core/context';
import { readFigures } from '../../core/insights/figures';
import { listFuzzy } from '../../core/insights/fuzzy';
import { filterSchema } from '../../core/insights/range';
import { undebriefedSittings } from '../../core/lessons/debrief-scope';
import { listLessons } from '../../core/lessons/views';
import { MINUTE } from '../../core/minute';
import { dueCount } from '../../core/review';
import { minutesByTopic } from '../../core/topics/time';
import { updateSearchIndex } from '../history/search-index';
import type { Host } from '../host';

const QUIET_MILLISECONDS = 3000;
/** Figures are large beside the events that change them, and would soon fill the journal. */
const BETWEEN_SAVES = 5 * MINUTE;

/** Between them, these need every figure that folds all history. */
const FOLDS = [
  minutesByTopic,
  listLessons,
  undebriefedSittings,
  listFuzzy,
  dueCount,
  (context: Context) => readFigures(context, filterSchema.parse({ period: '3m' })),
];

/** Gives the store the figures that this process has worked out. A failure only costs time. */
export async function saveFigures(host: Host): Promise<void> {
  const { store, figures } = host;
  if (store.readOnly || !figures.hasUnsaved()) return;
  const save = () =>
    store.transactQuietly((run) => host.read((context) => figures.save(context, run)));
  await store.withLock(save).catch(() => undefined);
}

/** For a service that stays open: brings the store's figures and search index up to date in a lull. */
export function saveInLulls(host: Host) {
  let isNew = !host.mirror.isIndexed();
  let savedAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;

  async function save(): Promise<void> {
    if (!host.mirror.isIndexed()) return;
    savedAt = performance.now();
    for (const fold of isNew ? FOLDS : []) {
      host.read<unknown>(fold);
      await nextTurn();
    }
    isNew = false;
    await saveFigures(host);
    await updateSearchIndex(host);
  }

  return {
    afterCall(): void {
      clearTimeout(timer);
      // A closing window may be ended before it has saved, so a new figure does not wait for that.
      if (performance.now() - savedAt < BETWEEN_SAVES && !host.figures.hasNew()) return;
      // Whatever fails here fails again, and is reported, in the call that needs it.
      timer = setTimeout(() => void save().catch(() => undefined), QUIET_MILLISECONDS).unref();
    },
    stop: () => clearTimeout(timer),
  };
}
