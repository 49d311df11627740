import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cacheFolderOf } from '../../../src/cache-file';
import { storeDirectoryOf } from '../../../src/locations';
import { openMemory } from '../../../src/mirror/memory';
import { requireCached } from '../../../src/service/code-cache';
import { scratchFolder } from '../../support/scratch';
import { startService } from '../../support/service';

/** What a new process gets for this stamp, if it would derive `fresh`. */
const keptAt = (store, stamp) => openMemory(store).keep('key', stamp, () => 'fresh');

function savedMemory(store = scratchFolder()) {
  const memory = openMemory(store);
  memory.keep('key', 'first', () => 'saved');
  memory.save();
  return { store, memory };
}

test('a kept value outlives the process, but not its stamp', () => {
  const { store } = savedMemory();
  expect([keptAt(store, 'first'), keptAt(store, 'second')]).toEqual(['saved', 'fresh']);
});

test.each(['', '"wrong"', `${'x'.repeat(32)}"wrong"`])('a cache file of %j is ignored', (text) => {
  const { store } = savedMemory();
  const folder = cacheFolderOf(store);
  writeFileSync(join(folder, readdirSync(folder)[0]), text);
  expect(keptAt(store, 'first')).toBe('fresh');
});

test('erasing leaves no file, and nothing that is saved later', () => {
  const { store, memory } = savedMemory();
  memory.keep('other', 'first', () => 'private');
  memory.erase();
  memory.save();
  expect(readdirSync(store)).toEqual([]);
});

test('no folder is made for the cache of a store that has none', () => {
  const root = scratchFolder();
  savedMemory(join(root, 'store'));
  expect(readdirSync(root)).toEqual([]);
});

test('bytecode is not used for other code of the same length', () => {
  const [file, cache] = ['bundle.js', 'bytecode'].map((name) => join(scratchFolder(), name));
  const run = (number) => {
    writeFileSync(
      file,
      `module.exports = { get: () => require('node:path').sep.length + ${number} }`,
    );
    const bundle = requireCached(file, cache);
    const result = bundle.exports.get();
    bundle.saveCache();
    return result;
  };
  expect([run(1), run(1), run(2)]).toEqual([2, 2, 3]);
});

const sessionLine = fc.record({
  topic: fc.constantFrom('git', 'sql'),
  id: fc.constantFrom('a', 'b', 'c'),
  event: fc.constantFrom('start', 'start', 'activity', 'end', 'end'),
  day: fc.constantFrom('02-28', '03-01', '03-10'),
  time: fc.constantFrom('03:30', '04:30', '09:45', '23:00'),
});
const step = fc.oneof(
  { arbitrary: fc.record({ lines: fc.array(sessionLine, { minLength: 2 }) }), weight: 3 },
  fc.record({ rollover: fc.constantFrom('00:00', '05:00') }),
  fc.record({ zone: fc.constantFrom('Asia/Tokyo', 'America/New_York') }),
  fc.record({ sign: fc.constantFrom('git', 'sql') }),
);

test('whatever changes between starts, the kept times are those worked out afresh', async () => {
  const figures = (etude) =>
    Promise.all(['topics.list', 'sessions.list', 'status.get'].map((name) => etude.call(name)));

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 5 }), async (steps) => {
      let etude = await startService();
      for (const id of ['git', 'sql']) await etude.call('topics.save', { id, confidence: 3 });
      await figures(etude);
      for (const { lines = [], rollover, zone, sign } of steps) {
        etude = await etude.restart();
        for (const { topic, day, time, ...line } of lines) {
          const path = `topics/${topic}/progress/sessions.jsonl`;
          const text = JSON.stringify({ ...line, at: `2026-${day}T${time}`, by: 'agent' });
          await etude.edit({ [path]: `${etude.read(path) ?? ''}${text}\n` });
        }
        if (rollover) etude.configure({ 'time.dayRollover': rollover });
        if (zone) etude.time.zone = zone;
        for (const minutes of sign ? [1, 3] : []) {
          etude.wait(minutes);
          const signs = [{ at: etude.time.now, place: 'page', topic: sign }];
          await etude.call('sessions.signs', { signs });
        }
        const kept = await figures(etude);
        etude = await etude.restart();
        rmSync(cacheFolderOf(storeDirectoryOf(etude.storeRoot, etude.learning)), {
          recursive: true,
        });
        expect(kept).toEqual(await figures(etude));
      }
    }),
    { numRuns: 12 },
  );
});
