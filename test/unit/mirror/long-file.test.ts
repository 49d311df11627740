import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cardRead } from '../../../src/core/cards/studying';
import { readEvents } from '../../../src/core/events';
import { startService } from '../../support/service';

const PATH = 'events/other-2026-03.jsonl';
const subjects = Array.from({ length: 50 }, (_, index) => `é${index}`);
const lines = subjects.map((subject) =>
  JSON.stringify({
    id: subject,
    type: 'card.read',
    subject,
    at: '2026-03-01T10:00:00+00:00',
    day: '2026-03-01',
    padding: '.'.repeat(100_000),
  }),
);
const readIn = (etude) =>
  etude.run((context) => readEvents(context, cardRead).map(({ subject }) => subject));
const problemsIn = async (etude) => (await etude.call('mirror.health')).problems;

test.each([
  ['plain', (all) => `${all.join('\n')}\n`],
  ['with no last line end', (all) => all.join('\n')],
  ['with CRLF and a byte-order mark', (all) => `\ufeff${all.join('\r\n')}\r\n`],
])('a file of several pieces, %s, gives each line once under its own number', async (_, joined) => {
  const etude = await startService({
    files: { [PATH]: joined(lines.toSpliced(45, 0, 'damaged')) },
  });
  expect(await problemsIn(etude)).toMatchObject([{ line: 46 }]);
  expect(await readIn(etude)).toEqual(subjects);

  await etude.edit({ [PATH]: joined(lines.slice(1)) });
  expect(await problemsIn(etude)).toEqual([]);
  expect(await readIn(etude)).toEqual(subjects.slice(1));
});

test('a long file whose end is not UTF-8 is refused whole', async () => {
  const bytes = Buffer.concat([Buffer.from(`${lines.join('\n')}\n`), Buffer.from([0xe9, 0x0a])]);
  const etude = await startService({ files: { [PATH]: bytes } });
  expect(await problemsIn(etude)).toMatchObject([
    { message: expect.stringContaining('not UTF-8') },
  ]);
  expect(await readIn(etude)).toEqual([]);
});

test('many short lines are each kept once and in order, with those that are no event', async () => {
  const short = Array.from({ length: 250 }, (_, index) =>
    index % 70 === 69 ? 'damaged' : lines[0].replaceAll('é0', index).replace(/\.{2,}/, ''),
  );
  const etude = await startService({ files: { [PATH]: `${short.join('\n')}\n` } });
  expect(await etude.run((context) => context.lines.read(PATH))).toEqual(short);
  expect(await readIn(etude)).toEqual(
    short.flatMap((line, index) => (line === 'damaged' ? [] : String(index))),
  );
});

test('a file that is rewritten between two pieces is read as it ends up', async () => {
  const etude = await startService();
  const { createReadStream } = fs;
  const opening = vi.spyOn(fs, 'createReadStream').mockImplementation((file, options) => {
    if (options.start > 0) fs.writeFileSync(file, `${lines.slice(5).join('\n')}\n`);
    return createReadStream(file, options);
  });
  onTestFinished(() => opening.mockRestore());
  await etude.edit({ [PATH]: `${lines.join('\n')}\n` });
  expect(opening).toHaveBeenCalledTimes(2);
  expect(await problemsIn(etude)).toEqual([]);
  expect(await readIn(etude)).toEqual(subjects.slice(5));
});

test('thousands of lines at once still undo and displace events of other months', async () => {
  const line = (id, subject, day, type = 'card.read') =>
    `${JSON.stringify({ id, type, subject, at: `${day}T10:00:00+00:00`, day })}\n`;
  const own = line('a', 'undone', '2026-01-05') + line('b', 'displaced', '2026-02-05');
  const etude = await startService({ files: { 'events/own.jsonl': own } });
  expect(await readIn(etude)).toEqual(['undone', 'displaced']);

  const others = Array.from({ length: 5000 }, (_, id) => line(`${id}`, '', '2026-03-01', 'other'));
  others.push(line('u', 'a', '2026-03-01', 'undo'), line('b', 'earlier', '2025-12-01'));
  await etude.edit({ [PATH]: others.join('') });
  expect(await readIn(etude)).toEqual(['earlier']);
});
