import { describe, expect, it } from 'vitest';
import { decodeText, encodeLike } from '../../../src/formats/files/encoding';
import { patchHeader } from '../../../src/formats/header/header';
import * as markdown from '../../../src/formats/markdown';
import { setList } from '../../../src/formats/markdown/notes';
import { freeName, slugOf, topicIdOf } from '../../../src/formats/words/slug';
import { appendRow, cellOf, readTable, setCell } from '../../../src/formats/markdown/table';
import { readCount, readDate, readMinutes } from '../../../src/formats/files/values';

describe('values', () => {
  it('reads dates as people write them', () => {
    const forms = [
      '2026-03-18',
      '2026/3/18',
      '18.03.2026',
      '3/18/2026',
      'March 18th, 2026',
      'Wed, 18 Mar 2026',
      '2026-03-18T23:30:00-05:00',
      '2026年3月18日',
    ];
    expect(forms.map((text) => readDate(text).value)).toEqual(forms.map(() => '2026-03-18'));
  });

  it('does not guess at a date', () => {
    expect(readDate('01/02/2026', 7).problems).toEqual([
      {
        line: 7,
        message: '"01/02/2026" could be 2026-01-02 or 2026-02-01. Write it as YYYY-MM-DD.',
      },
    ]);
    for (const text of ['2026-02-30', '18/03/26', 'today'])
      expect(readDate(text).problems).toHaveLength(1);
  });

  it('reads durations and counts', () => {
    const forms = [
      '90m',
      '~90m',
      '90',
      '1h30',
      '1h 30min',
      '1,5 hours',
      '1:30',
      'about 90 minutes',
      '1-2 hours',
      '60–120m',
    ];
    expect(forms.map((text) => readMinutes(text).value)).toEqual(forms.map(() => 90));
    for (const text of ['1.5', '-5m', '2 days', '90s', ''])
      expect(readMinutes(text).problems).toHaveLength(1);
    expect(
      ['3', '#3', '3 sessions', 'three', '3.5', '1,300'].map((text) => readCount(text).value),
    ).toEqual([3, 3, 3, 3, undefined, undefined]);
  });
});

describe('names', () => {
  it('keeps different titles apart', () => {
    const titles = [
      'C',
      'C++',
      'C#',
      '所有権',
      '借用',
      '🦀',
      '🐍',
      'Rust 所有権',
      'Rust 借用',
      '?',
      '??',
    ];
    expect(new Set(titles.map(slugOf)).size).toBe(titles.length);
  });

  it('gives short, plain slugs and ids', () => {
    expect(['Café: what’s new?', 'CON', 'word '.repeat(20)].map(slugOf)).toEqual([
      'cafe-whats-new',
      'con-notes',
      `${'word-'.repeat(9)}word`,
    ]);
    expect(['GitHub Actions cache keys', 'C#', 'Базы данных'].map(topicIdOf)).toEqual([
      'github_actions_cache_keys',
      'csharp',
      'базы_данных',
    ]);
    expect(freeName('log', (name) => ['log', 'log-2'].includes(name))).toBe('log-3');
  });
});

describe('encodings', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  it.each([
    ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`), '\ufeff'],
    ['UTF-16 LE', (text) => utf16(`\ufeff${text}`), ''],
    ['UTF-16 BE', (text) => utf16(`\ufeff${text}`).swap16(), ''],
  ])('changes one line of a CRLF file in %s, and writes UTF-8', (_, encode, mark) => {
    const file = (status) => `---\r\ntopic: Café — one\r\nstatus: ${status}\r\n---\r\n`;
    const original = encode(file('new'));
    const text = decodeText(original).value;
    expect(text).toBe(file('new').replaceAll('\r', ''));
    expect(Buffer.from(encodeLike(original, patchHeader(text, { status: 'done' })))).toEqual(
      Buffer.from(mark + file('done')),
    );
  });

  it('keeps the end of each line when they are mixed', () => {
    const patched = encodeLike(Buffer.from('a\r\nb\nc\r\nd\ne\r\n'), 'A\nb\nnew\nc\nd\nE\n');
    expect(Buffer.from(patched).toString()).toBe('A\r\nb\nnew\r\nc\r\nd\nE\r\n');
  });

  it.each([
    [[0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 0x0d]],
    [[0xff, 0xfe, 0x41]],
    [[...Buffer.from('a — b — c'), 0xe2, 0x80]],
    [[...utf16('UTF-16 with no mark')]],
    [[...Buffer.from('Café', 'latin1')]],
  ])('refuses bytes that are not UTF-8 (%#)', (bytes) => {
    const { value, problems } = decodeText(new Uint8Array(bytes));
    expect(value).toBeUndefined();
    expect(problems[0].message).toMatch(/not UTF-8.*Save with Encoding/);
  });
});

describe('markdown', () => {
  const text =
    '```one-line``` span\n\n````md run\n## Gaps\n```\n- [ ] code\n````\n<!--\n## Gaps\n-->\n## Gaps\n* [X] real\n  more\n\n## Goals\n';

  it('finds no structure in fences and comments, and goes on after them', () => {
    expect(markdown.sections(text).map(({ line }) => line)).toEqual([11, 15]);
    expect(markdown.checkboxes(text)).toMatchObject([
      { text: 'real\nmore', checked: true, line: 12 },
    ]);
    expect(markdown.fences(text)).toEqual([
      { info: 'md run', content: '## Gaps\n```\n- [ ] code', line: 3, endLine: 7, closed: true },
    ]);
  });

  it.each([
    '## next steps:',
    '### 🎯 **Next Steps**',
    '##Next Steps ##',
    '## Next steps for Friday',
    '**Next Steps**',
    'Next Steps\n---',
  ])('finds a section headed %j', (heading) => {
    const { lines } = markdown.findSection(
      `# Log\n\n${heading}\n- one\n\n## Later\n- two`,
      'Next Steps',
    );
    expect(markdown.bullets(lines).map((bullet) => bullet.text)).toEqual(['one']);
  });

  it('sets bullets around other text', () => {
    const list = '## A\nIntro\n\n* one\n* two\n\n### More\n* three\n\nOutro\n';
    expect(setList(list, 'A', ['one', 'new', 'three'])).toBe(list.replace('* two', '- new'));
  });

  it('closes an open fence before it appends', () => {
    expect(markdown.appendToSection('## A\n```\ncode', 'B', ['- b'])).toBe(
      '## A\n```\ncode\n```\n\n## B\n\n- b\n',
    );
  });
});

describe('tables', () => {
  const text =
    '## Reading\n\n| Unit | date  | Exam (score) |\n|:--|---|---|\n| a \\| b  | today |\n\nA note.\n';

  it('reads and appends by column name', () => {
    const table = readTable(text, 'Reading');
    expect(cellOf(table, table.rows[0], 'Unit')).toBe('a | b');
    expect(appendRow(text, 'Reading', { Date: 'now', Unit: 'x|y' })).toBe(
      text.replace('today |\n', 'today |\n| x\\|y | now |  |\n'),
    );
  });

  it('sets one cell', () => {
    expect(setCell(text, 'Reading', 5, 'Exam', '3/4')).toBe(
      text.replace('today |', 'today | 3/4 |'),
    );
  });

  it('adds a column that is missing', () => {
    const table = readTable(appendRow(text, 'Reading', { Unit: 'c', Summary: 'yes' }), 'Reading');
    expect(table.rows.map((row) => cellOf(table, row, 'Summary'))).toEqual(['', 'yes']);
  });
});
