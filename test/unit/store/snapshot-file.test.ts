import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SnapshotFile } from '../../../src/store/snapshot-file';
import { Connection } from '../../../src/store/sqlite';
import { withFaults } from '../../support/faults';
import { scratchFolder } from '../../support/scratch';
import { addNote, checkpointPadding, notesIn, openNotes, reopen } from './notes';

/** Larger than SQLite's cache, so that reading it always goes to the file. */
const long = 'long '.repeat(1_000_000);
const lengths = (store) => notesIn(store).map((note) => note.length);

async function storeOnSnapshot() {
  const store = await openNotes(scratchFolder());
  await addNote(store, long);
  const name = readdirSync(store.directory).find((each) => each.startsWith('snapshot'));
  return { store, snapshot: join(store.directory, name) };
}

test('reads and writes give what they would on an array, and leave the file alone', () => {
  const path = join(scratchFolder(), 'file');
  const range = fc.tuple(fc.nat(60_000), fc.nat(10_000), fc.option(fc.nat(255)));
  fc.assert(
    fc.property(fc.nat(50_000), fc.array(range), (size, steps) => {
      const original = Buffer.from(Array.from({ length: size }, (_, index) => index % 251));
      writeFileSync(path, original);
      const file = SnapshotFile.open(path);
      const model = Buffer.concat([original], 70_000);
      for (const [start, length, filling] of steps) {
        const expected = model.subarray(start, start + length);
        if (filling === null) expect(expected.equals(file.read(start, start + length))).toBe(true);
        else file.write(expected.fill(filling), start);
      }
      expect(model.equals(file.read(0, model.length))).toBe(true);
      expect(readFileSync(path).equals(original)).toBe(true);
      file.close();
    }),
  );
});

test('sql.js reads from the file as it needs to, also once the database has outgrown it', async () => {
  const { store, snapshot } = await storeOnSnapshot();
  await addNote(store, '.'.repeat(100_000));
  let reads = 0;
  const count = ({ name }) => void (reads += Number(name === 'read'));
  expect(await withFaults(store.directory, count, () => lengths(store))).toEqual([5e6, 100_000]);
  expect(reads).toBeGreaterThan(readFileSync(snapshot).length / 32_768);
});

test('a snapshot that is deleted while in use can still be read', async () => {
  const { store, snapshot } = await storeOnSnapshot();
  rmSync(snapshot);
  expect(notesIn(store)[0] === long).toBe(true);
});

test.each([
  ['overwritten', (path) => writeFileSync(path, readFileSync(path).fill(7, 1e6, 1e6 + 1))],
  ['cut short', (path) => truncateSync(path, 1e6)],
])('a snapshot that is %s while in use gives no wrong text, and is replaced', async (_, damage) => {
  const { store, snapshot } = await storeOnSnapshot();
  damage(snapshot);
  expect(() => notesIn(store)).toThrow('was changed while Etude was reading it');
  expect(() => store.snapshot()).toThrow('was changed');

  await addNote(store, 'new');
  expect(store.notices).toEqual([expect.stringContaining('was damaged')]);
  const { notes } = await reopen(store.directory);
  expect(notes.map((note) => note === long || note)).toEqual([true, 'new']);
});

test('after a read that failed, the next one works', async () => {
  const { store } = await storeOnSnapshot();
  const failRead = ({ name }) => (name === 'read' ? 'EIO' : undefined);
  await expect(withFaults(store.directory, failRead, () => notesIn(store))).rejects.toThrow(
    'the disk reported an error',
  );
  store.catchUp();
  expect(lengths(store)).toEqual([5e6]);
  expect(store.notices).toEqual([]);
});

test('a checkpoint holds every change, also after the file has been shortened', async () => {
  const step = fc.constantFrom('add', 'add', 'delete', 'roll back', 'vacuum', 'checkpoint');
  const exporting = vi.spyOn(Connection.prototype, 'export');
  const inPieces = vi.spyOn(Connection.prototype, 'pieces');
  onTestFinished(() => void vi.restoreAllMocks());
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 8, maxLength: 8 }),
    async (steps) => {
      const store = await openNotes(scratchFolder());
      const write = (work) => store.withLock(() => store.transact(work));
      let expected = [];
      const actions = {
        add: () => addNote(store, 'a'.repeat(150_000)),
        delete: () =>
          write((run) =>
            ['DELETE FROM notes', 'UPDATE tally SET count = 0'].forEach((sql) => run(sql)),
          ),
        'roll back': () =>
          expect(
            write((run) => {
              run('INSERT INTO notes VALUES (?)', [long]);
              throw new Error('No.');
            }),
          ).rejects.toThrow('No.'),
        vacuum: () => store.withLock(() => store.compact()),
        checkpoint: () => addNote(store, 'b', checkpointPadding),
      };
      for (const name of [...steps, 'checkpoint']) {
        await actions[name]();
        const added = { add: [150_000], checkpoint: [1] }[name] ?? [];
        expected = name === 'delete' ? [] : [...expected, ...added];
      }
      store.close();
      const next = await openNotes(store.directory);
      expect(lengths(next)).toEqual(expected);
      expect(next.get('PRAGMA integrity_check')).toEqual({ integrity_check: 'ok' });
      expect(next.notices).toEqual([]);
      next.close();
    },
  );
  await fc.assert(property, { seed: 20261231, numRuns: 12 });
  // Both ways of writing a snapshot were taken, beyond each store's first.
  expect(exporting.mock.calls.length).toBeGreaterThan(12);
  expect(inPieces.mock.calls.length).toBeGreaterThan(exporting.mock.calls.length + 12);
});
