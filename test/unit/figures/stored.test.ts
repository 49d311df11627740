import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { STORED_FIGURES_VERSION } from '../../../src/core/figures';
import { rules } from '../../../src/service/api';
import { hashOf } from '../../../src/service/figures/inputs';
import { openHost } from '../../../src/service/host';
import { openService } from '../../../src/service/service';
import { generate, scaled } from '../../bench/generate';
import '../../support/inner-calls';
import { readFiles, scratchFolder } from '../../support/scratch';

const now = Date.parse('2026-03-10T10:00:00Z');

/** An editor's first start beside a generated folder, up to its first lull. */
async function firstStart() {
  const learningFolder = join(scratchFolder(), 'learning');
  generate(learningFolder, { size: { ...scaled(0.01), days: 90 }, now });
  const clock = { now: () => now, zone: () => 'UTC' };
  const options = {
    learningFolder,
    storeRoot: scratchFolder(),
    settings: {},
    trustedFolders: [],
    clock,
  };
  const service = await openService(options);
  onTestFinished(() => service.close());
  const onChange = vi.fn();
  service.onChange(onChange);
  await service.call('mirror.sync');
  const host = await openHost(options, rules);
  onTestFinished(() => host.store.close());
  const waiting = () => (host.store.catchUp(), host.store.all('SELECT * FROM unsearched'));
  expect(waiting()).not.toEqual([]);
  onChange.mockClear();
  await vi.waitFor(() => expect(waiting()).toEqual([]), { timeout: 60_000, interval: 200 });
  // A checkpoint may follow, before the lock is let go.
  await host.store.withLock(() => {});
  return { options, service, host, onChange };
}

test('a figure that is first needed after a lull is stored in the next, with no closing', async () => {
  const { service, host } = await firstStart();
  const sql = "SELECT 1 FROM figures WHERE name = 'habit'";
  const isStored = () => (host.store.catchUp(), host.store.get(sql) !== undefined);
  expect(isStored()).toBe(false);
  await service.call('status.get');
  await vi.waitFor(() => expect(isStored()).toBe(true), { timeout: 30_000, interval: 200 });
}, 90_000);

test('a first start stores its sums in a lull, and the next has nothing to add', async () => {
  const { options, service, host, onChange } = await firstStart();
  await service.call('review.due');
  expect(onChange).not.toHaveBeenCalled();

  // A figure that reads the library is worked out again by every new version anyway.
  const sql = `SELECT name, value FROM figures WHERE inputs NOT LIKE '%library%' ORDER BY name`;
  const advice =
    'Unless only the generator or the set of figures changed, raise STORED_FIGURES_VERSION';
  expect([STORED_FIGURES_VERSION, hashOf(host.store.all(sql))], advice).toEqual([
    1,
    'fdlvSjGaS0nlnUDg',
  ]);

  const before = readFiles(options.storeRoot);
  const next = await openService(options);
  onTestFinished(() => next.close());
  next.onChange(() => {});
  for (const name of ['review.due', 'insights.fuzzy']) await next.call(name);
  await next.call('insights.figures', { period: '3m' });
  await next.call('history.search', { query: 'a' });
  await next.save();
  expect(readFiles(options.storeRoot)).toEqual(before);
}, 90_000);
