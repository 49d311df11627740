import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { readCacheFile, writeCacheFile } from '../../../src/disk/cache-file';
import { withFaults } from '../../support/faults';
import { scratchFolder } from '../../support/scratch';
import { addNote, notesIn, openNotes, reopen } from './notes';

const long = 'long '.repeat(4_000_000);

async function largeStore() {
  const store = await openNotes(scratchFolder());
  await addNote(store, long);
  store.close();
  const { directory } = store;
  const name = readdirSync(directory).find((each) => each.startsWith('snapshot'));
  return { directory, snapshot: join(directory, name), kept: join(directory, 'checksums') };
}

async function readsToOpen(directory) {
  let reads = 0;
  const count = ({ name }) => void (reads += Number(name === 'read'));
  await withFaults(directory, count, async () => (await openNotes(directory)).close());
  return reads;
}

const damage = (path) => writeFileSync(path, readFileSync(path).fill(7, 1e6, 1e6 + 1));

async function expectRecovery(directory) {
  const { notes, notices } = await reopen(directory);
  expect(notes.map((note) => note === long)).toEqual([true]);
  expect(notices).toEqual([expect.stringContaining('was damaged')]);
}

test('a large snapshot is read through only while its checksums are lost', async () => {
  const { directory, kept } = await largeStore();
  const few = await readsToOpen(directory);
  writeFileSync(kept, readFileSync(kept).fill(7, 100, 104));
  expect(await readsToOpen(directory)).toBeGreaterThan(few + 70);
  expect(await readsToOpen(directory)).toBe(few);
});

test('a large snapshot that was written to is found damaged when it is opened', async () => {
  const { directory, snapshot } = await largeStore();
  damage(snapshot);
  await expectRecovery(directory);
});

async function storeWithHiddenDamage() {
  const { directory, snapshot, kept } = await largeStore();
  function stamp() {
    const { size, mtimeMs, ctimeMs } = statSync(snapshot);
    return [basename(snapshot), size, mtimeMs, ctimeMs].join();
  }
  const checksums = readCacheFile(kept, stamp());
  damage(snapshot);
  writeCacheFile(kept, stamp(), checksums);
  const store = await openNotes(directory);
  expect(store.notices).toEqual([]);
  return store;
}

test('damage that leaves its times alone gives no wrong text, and is then repaired', async () => {
  const store = await storeWithHiddenDamage();
  expect(() => notesIn(store)).toThrow('was changed while Etude was reading it');
  store.close();
  await expectRecovery(store.directory);
});

test('compacting finds such damage, and keeps no copy of the damaged snapshot', async () => {
  const store = await storeWithHiddenDamage();
  await store.withLock(() => store.compact());
  expect(notesIn(store).map((note) => note === long)).toEqual([true]);
  expect(readdirSync(store.directory)).not.toContain('set-aside');
  store.close();
});
