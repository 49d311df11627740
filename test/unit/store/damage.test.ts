import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSqlJs } from '../../../src/store/sqlite';
import { writeSnapshot } from '../../../src/store/store-folder';
import { readFiles, scratchFolder } from '../../support/scratch';
import { addNote, checkpointPadding, notesIn, openNotes, reopen } from './notes';

const names = ['one', 'two', 'three', 'four', 'five'];

/** A store with the first two notes in snapshots 1 and 2, and the others in journal 2. */
async function usedStore() {
  const store = await openNotes(scratchFolder());
  for (const [index, name] of names.entries()) {
    await addNote(store, name, index < 2 ? checkpointPadding : 0);
  }
  const { directory } = store;
  const pathOf = (prefix) =>
    join(
      directory,
      readdirSync(directory).find((name) => name.startsWith(prefix)),
    );
  const damage = (prefix, change) => {
    const bytes = Buffer.from(change(readFileSync(pathOf(prefix))));
    writeFileSync(pathOf(prefix), bytes);
    return bytes.toString();
  };
  const setAside = () => Object.values(readFiles(join(directory, 'set-aside')));
  return { store, directory, pathOf, damage, setAside };
}

test.each([
  ['0-byte', () => '', 'was empty'],
  ['half', (bytes) => bytes.subarray(0, bytes.length / 2), 'was damaged'],
  ['changed', (bytes) => bytes.fill(7, 5000, 5001), 'was damaged'],
])('a %s snapshot is set aside and nothing is lost', async (_kind, change, fault) => {
  const { directory, damage, setAside } = await usedStore();
  const damaged = damage('snapshot-2', change);
  expect(await reopen(directory)).toEqual({
    notes: names,
    notices: [expect.stringContaining(fault)],
  });
  expect(setAside()).toEqual([damaged]);
  expect(await reopen(directory)).toEqual({ notes: names, notices: [] });
});

test("another program's database is not taken for the store", async () => {
  const { directory, setAside } = await usedStore();
  const foreign = new (await loadSqlJs()).Database().run('CREATE TABLE recipes (name)');
  writeSnapshot(directory, 3, [foreign.export()]);
  expect(await reopen(directory)).toEqual({
    notes: names,
    notices: [expect.stringContaining("another program's database")],
  });
  expect(setAside()).toEqual([expect.stringContaining('recipes')]);
});

test('with both snapshots damaged, all is set aside and the store starts again', async () => {
  const { directory, damage, setAside } = await usedStore();
  for (const prefix of ['snapshot-1', 'snapshot-2']) damage(prefix, () => '');
  const store = await openNotes(directory);
  expect(store.notices.join()).toMatch(/was empty.*could not be read/);
  expect(setAside().some((text) => text.includes('five'))).toBe(true);
  await addNote(store, 'new');
  expect(await reopen(directory)).toEqual({ notes: ['new'], notices: [] });
});

test.each([1, 40])('a last record that lacks %i bytes is left out for good', async (missing) => {
  const { directory, damage } = await usedStore();
  damage('journal-2', (bytes) => bytes.subarray(0, -missing));
  const store = await openNotes(directory);
  expect(store.notices).toEqual([expect.stringContaining('interrupted')]);
  await addNote(store, 'new');
  expect(await reopen(directory)).toEqual({ notes: [...names.slice(0, 4), 'new'], notices: [] });
});

test('a damaged record costs only itself, and every process agrees on that', async () => {
  const { store, directory, damage, setAside } = await usedStore();
  const damaged = damage('journal-2', (bytes) => bytes.toString().replace('four', 'f0ur'));
  const kept = names.filter((name) => name !== 'four');
  expect(await reopen(directory)).toEqual({
    notes: kept,
    notices: [expect.stringContaining('could not be read')],
  });
  expect(setAside()).toEqual([damaged]);
  await addNote(store, 'new');
  expect(notesIn(store)).toEqual([...kept, 'new']);
  expect(await reopen(directory)).toEqual({ notes: [...kept, 'new'], notices: [] });
});

test('a missing journal is reported, and the snapshot is used', async () => {
  const { directory, pathOf } = await usedStore();
  rmSync(pathOf('journal-2'));
  const notes = ['one', 'two'];
  expect(await reopen(directory)).toEqual({ notes, notices: [expect.stringContaining('missing')] });
  expect(await reopen(directory)).toEqual({ notes, notices: [] });
});

test('a journal deleted while in use is replaced from memory', async () => {
  const { store, directory, pathOf } = await usedStore();
  rmSync(pathOf('journal-2'));
  await addNote(store, 'new');
  expect((await reopen(directory)).notes).toEqual([...names, 'new']);
});

test('a file in the place of the folder is named as the cause', async () => {
  const path = join(scratchFolder(), 'store');
  writeFileSync(path, '');
  await expect(openNotes(path)).rejects.toThrow('a file is in the place of a folder');
});
