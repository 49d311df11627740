import fc from 'fast-check';
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { listFolder } from '../../../src/store/store-folder';
import { loadSqlJs } from '../../../src/store/sqlite';
import { withFaults } from '../../support/faults';
import { readFiles, scratchFolder, writeFiles } from '../../support/scratch';
import { addNote, checkpointPadding, migrations, notesIn, openNotes, reopen } from './notes';

async function openTwo() {
  const directory = join(scratchFolder(), 'store');
  return { directory, first: await openNotes(directory), second: await openNotes(directory) };
}

async function operationsOf(directory, work) {
  const names = [];
  await withFaults(directory, ({ name }) => void names.push(name), work);
  return names;
}

describe('transactions', () => {
  test('another store sees a write when it catches up', async () => {
    const { first, second } = await openTwo();
    const { revision } = second;
    await addNote(first, 'one');
    expect(notesIn(second)).toEqual([]);
    expect([second.catchUp(), second.catchUp()]).toEqual([true, false]);
    expect(notesIn(second)).toEqual(['one']);
    expect(second.revision).toBeGreaterThan(revision);
  });

  test('reads see the changes at once, and a throw takes them back', async () => {
    const { first, directory } = await openTwo();
    const failure = Object.assign(new Error('not the store'), { code: 'ENOENT' });
    const work = (run) => {
      run("INSERT INTO notes VALUES ('one')");
      expect(first.get('SELECT name FROM notes')).toEqual({ name: 'one' });
      throw failure;
    };
    await expect(first.withLock(() => first.transact(work))).rejects.toBe(failure);
    await addNote(first, 'two');
    expect([notesIn(first), (await reopen(directory)).notes]).toEqual([['two'], ['two']]);
  });

  test('calls in one process wait their turn', async () => {
    const { first } = await openTwo();
    await Promise.all(['a', 'b', 'c'].map((name) => addNote(first, name)));
    expect(notesIn(first)).toEqual(['a', 'b', 'c']);
  });

  test('a statement outside the lock or after its transaction is refused', async () => {
    const { first } = await openTwo();
    expect(() => first.transact(() => undefined)).toThrow('inside withLock');
    const run = await first.withLock(() => first.transact((run) => run));
    expect(() => run('DELETE FROM tally')).toThrow('has ended');
  });

  test.each([[new Uint8Array(1)], [Infinity], [NaN], [undefined], [true], ['a\0b'], ['\ud83d']])(
    'refuses the parameter %o',
    async (value) => {
      const { first } = await openTwo();
      await expect(addNote(first, value)).rejects.toThrow(/Cannot store .* parameter 1/);
    },
  );

  test('any accepted value reads back the same, here and after a replay', async () => {
    const { first, second } = await openTwo();
    await first.withLock(() => first.transact((run) => run('CREATE TABLE anything (value)')));
    const text = fc.string({ unit: 'binary' }).filter((value) => !value.includes('\0'));
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const values = [
      ...fc.sample(fc.oneof(text, number, fc.constant(null)), { seed: 1, numRuns: 500 }),
      'a long line with \ufeff, a byte order mark\r\n\u2028',
    ];
    await first.withLock(() =>
      first.transact((run) => values.forEach((v) => run('INSERT INTO anything VALUES (?)', [v]))),
    );
    second.catchUp();
    for (const store of [first, second]) {
      expect(store.all('SELECT value FROM anything').map((row) => row.value)).toEqual(values);
    }
  });

  test('any interleaving of two holders of the lock converges', async () => {
    const step = fc.record({ swap: fc.boolean(), overtake: fc.boolean(), compact: fc.boolean() });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 6 }), async (steps) => {
      const { directory, first, second } = await openTwo();
      const expected = [];
      const add = (run, name) => {
        run('INSERT INTO notes VALUES (?)', [name]);
        run('UPDATE tally SET count = count + 1');
      };
      const play = ({ swap, overtake, compact }, index) => {
        const [slow, fast] = swap ? [second, first] : [first, second];
        let attempts = 0;
        slow.transact((run) => {
          add(run, `slow ${index}`);
          if ((attempts += 1) > 1) return;
          if (overtake) fast.transact((run) => add(run, `fast ${index}`));
          if (compact) fast.compact();
        });
        expect(attempts).toBe(overtake || compact ? 2 : 1);
        expected.push(...(overtake ? [`fast ${index}`] : []), `slow ${index}`);
      };
      await first.withLock(() => {
        rmSync(join(directory, 'lock'), { recursive: true });
        return second.withLock(() => steps.forEach(play));
      });
      for (const store of [first, second]) {
        store.catchUp();
        expect(notesIn(store)).toEqual(expected);
        store.close();
      }
      expect(await reopen(directory)).toEqual({ notes: expected, notices: [] });
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe('files', () => {
  test('opening, reading and an empty transaction change no file', async () => {
    const { directory, first } = await openTwo();
    await addNote(first, 'one', checkpointPadding);
    const operations = await operationsOf(directory, () => reopen(directory));
    expect(new Set(operations)).toEqual(
      new Set(['readdir', 'stat', 'read', 'open', 'fstat', 'close']),
    );
    const before = readFiles(directory);
    await first.withLock(() => first.transact(() => undefined));
    expect(readFiles(directory)).toEqual(before);
  });

  test('catching up with nothing new is one system call', async () => {
    const { directory, first } = await openTwo();
    expect(await operationsOf(directory, () => first.catchUp())).toEqual(['stat']);
  });

  test('a checkpoint is followed without reading its snapshot', async () => {
    const { directory, first, second } = await openTwo();
    await addNote(first, 'one', checkpointPadding);
    await addNote(first, 'two');
    expect(await operationsOf(directory, () => second.catchUp())).not.toContain('readFile');
    expect(notesIn(second)).toEqual(['one', 'two']);
  });

  test('two generations are kept, and a store left further behind loads again', async () => {
    const { directory, first, second } = await openTwo();
    for (const name of ['a', 'b', 'c', 'd']) await addNote(first, name, checkpointPadding);
    expect(readdirSync(directory).map((name) => name.replace(/-\w{8}\./, '.'))).toEqual([
      'journal-3',
      'journal-4',
      'snapshot-3.sqlite',
      'snapshot-4.sqlite',
    ]);
    // A suspended process can do this, by making the journal for a checkpoint that is long past.
    writeFiles(directory, { 'journal-1': '' });
    await addNote(second, 'e');
    expect((await reopen(directory)).notes).toEqual(['a', 'b', 'c', 'd', 'e']);
  });

  test('checkpoints get rarer as the store grows', async () => {
    const { directory, first } = await openTwo();
    async function checkpoints() {
      const before = listFolder(directory).base;
      for (let count = 0; count < 10; count += 1) await addNote(first, '.'.repeat(200_000));
      return listFolder(directory).base - before;
    }
    expect(await checkpoints()).toBe(3);
    await addNote(first, '.'.repeat(42_000_000));
    expect(await checkpoints()).toBe(2);
  });

  test('compacting leaves deleted text in no file, whoever writes the next snapshot', async () => {
    const { directory, first, second } = await openTwo();
    await addNote(first, 'secret '.repeat(9000), checkpointPadding);
    second.catchUp();
    writeFiles(directory, { 'set-aside/journal-0': 'secret' });
    await first.withLock(() => {
      first.transact((run) => run("UPDATE notes SET name = 'gone'"));
      first.compact();
    });
    const anySecret = () => Object.values(readFiles(directory)).join().includes('secret');
    expect(anySecret()).toBe(false);
    await addNote(second, 'later', checkpointPadding);
    expect(anySecret()).toBe(false);
    expect((await reopen(directory)).notes).toEqual(['gone', 'later']);
  });

  test.each([
    ['deleted', (directory) => rmSync(directory, { recursive: true })],
    ['moved to the trash', (directory) => renameSync(directory, `${directory}-trash`)],
  ])('a folder that is %s while in use is written again', async (_how, remove) => {
    const { directory, first, second } = await openTwo();
    second.watch(() => second.catchUp());
    await addNote(first, 'before');
    remove(directory);
    expect(first.catchUp()).toBe(false);
    await addNote(first, 'after');
    await vi.waitFor(() => expect(notesIn(second)).toEqual(['before', 'after']), 30_000);
    await addNote(second, 'last');
    expect(first.notices).toEqual([expect.stringContaining('deleted while in use')]);
    expect((await reopen(directory)).notes).toEqual(['before', 'after', 'last']);
    second.close();
  });

  test('a new store made in place of a deleted one is joined, not overwritten', async () => {
    const { directory, first } = await openTwo();
    await addNote(first, 'old', checkpointPadding);
    rmSync(directory, { recursive: true });
    await addNote(await openNotes(directory), 'new');
    await addNote(first, 'later');
    expect((await reopen(directory)).notes).toEqual(['new', 'later']);
  });

  test('a watcher hears of news that a query has already replayed', async () => {
    const { first, second } = await openTwo();
    const listener = vi.fn();
    second.watch(listener);
    await addNote(first, 'one');
    second.catchUp();
    await vi.waitFor(() => expect(listener).toHaveBeenCalled(), 30_000);
    second.close();
  });
});

describe('migrations', () => {
  const newer = [...migrations, 'ALTER TABLE tally ADD COLUMN extra'];
  const versionOf = (store) => store.get('PRAGMA user_version').user_version;

  test('the backup gets the old content, once, and never for a new store', async () => {
    const sqlJs = await loadSqlJs();
    const backups = [];
    const beforeMigration = (reader, bytes) => {
      const [table] = new sqlJs.Database(bytes).exec('SELECT name FROM notes');
      backups.push([versionOf(reader), table.values]);
    };
    const directory = scratchFolder();
    await addNote(await openNotes(directory, { beforeMigration }), 'one');
    const open = () => openNotes(directory, { migrations: newer, beforeMigration });
    expect((await Promise.all([open(), open()])).map(versionOf)).toEqual([2, 2]);
    expect(backups).toEqual([[1, [['one']]]]);
  });

  test.each([
    ['backup', { migrations: newer, beforeMigration: () => JSON.parse('') }, 'JSON'],
    ['script', { migrations: [...migrations, 'DROP TABLE notes; nonsense'] }, 'syntax error'],
  ])('a failed %s leaves the store as it was', async (_what, options, message) => {
    const { directory } = await openTwo();
    const before = readFiles(directory);
    await expect(openNotes(directory, options)).rejects.toThrow(message);
    expect(readFiles(directory)).toEqual(before);
  });

  test('an older program reads a newer schema, and asks for a reload to write', async () => {
    const { directory, first } = await openTwo();
    await addNote(await openNotes(directory, { migrations: newer }), 'one');
    for (const store of [first, await openNotes(directory)]) {
      await expect(addNote(store, 'two')).rejects.toMatchObject({
        name: 'UserError',
        message: expect.stringContaining('Reload'),
      });
      expect([store.readOnly, notesIn(store)]).toEqual([true, ['one']]);
    }
  });
});
