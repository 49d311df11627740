import { describe, expect, it } from 'vitest';
import {
  headerGetters,
  patchHeader,
  readHeader,
  writeHeader,
} from '../../../src/formats/header/header';

const read = (lines) => readHeader(`---\n${lines}\n---\nBody\n`);

describe('readHeader', () => {
  it.each([
    ['topic: Rust: lifetimes', { topic: 'Rust: lifetimes' }],
    ['topic: Fix #12', { topic: 'Fix #12' }],
    ['topic: 2026 #12', { topic: '2026 #12' }],
    ['topic: The # operator', { topic: 'The # operator' }],
    ['topic: [WIP] Closures', { topic: '[WIP] Closures' }],
    ['topic: "Why" matters', { topic: '"Why" matters' }],
    ['topic: *args and **kwargs', { topic: '*args and **kwargs' }],
    ['topic: >\n  Folded\n  text', { topic: 'Folded text\n' }],
    ['related: [[A]], [[B]]', { related: ['[[A]]', '[[B]]'] }],
    ['related:\n- [[A]]\n- "[[B]]"', { related: ['[[A]]', '[[B]]'] }],
    ['status: completed # at last', { status: 'completed' }],
    ['sessions: 3 #so far', { sessions: 3 }],
    ['started: 2026-03-08 # Sunday', { started: '2026-03-08' }],
    ['name: 007', { name: '007' }],
    ['project_path: "C:\\new\\tools"', { project_path: 'C:\\new\\tools' }],
    ['  name: Sam\n  role:Tester', { name: 'Sam', role: 'Tester' }],
    ['a: &both [1, 2]\nb: *both', { a: [1, 2], b: [1, 2] }],
  ])('reads %j as it was meant', (lines, fields) => {
    expect(read(lines)).toMatchObject({ value: { fields, body: 'Body\n' }, problems: [] });
  });

  it('reads nested YAML as YAML, also beside a line that is not valid', () => {
    const { value } = read(
      "title: A: b\ntriggers:\n  - id: one # why\n    query: |\n      (call)\n      # kept\n    diagnostic: { codes: [1] }\n    matches: ['a: b']",
    );
    expect(value.fields.triggers).toEqual([
      { id: 'one', query: '(call)\n# kept\n', diagnostic: { codes: [1] }, matches: ['a: b'] },
    ]);
    expect(value.lines).toEqual({ title: 2, triggers: 3 });
  });

  it.each([
    ['a title above', '# Me\n\n---\nname: Sam\n---\nBody\n', 0],
    ['a short opening fence', '--\nname: Sam\n---\nBody\n', 0],
    ['a rule in the body', '---\nname: Sam\n---\nBody\n\n---\nname: Other\n---\n', 0],
    ['no closing fence', '---\nname: Sam\n\n## Gaps\n- Body\n\n---\n', 1],
    ['a stray line', '---\nname: Sam\n# note\nrole: A\nstray\n---\nBody\n', 1],
    ['a key given twice', '---\nname: Sam\nname: Other\n---\nBody\n', 1],
  ])('finds one header and the body with %s', (_, text, problems) => {
    const header = readHeader(text);
    expect(header.value.fields.name).toBe('Sam');
    expect(header.value.body).toContain('Body');
    expect(header.problems).toHaveLength(problems);
    expect(patchHeader(text, { name: 'Kim' })).toBe(
      text.replace(/name: Sam(\nname: Other)?/, 'name: Kim'),
    );
  });

  it('takes rules in a file with no header for rules', () => {
    const text = '# Notes\n\n---\nNote: a thought\n---\n';
    expect(readHeader(text).value).toEqual({ fields: {}, lines: {}, body: text, bodyLine: 1 });
  });

  it('never evaluates a header', () => {
    const header = readHeader('---js\n{ name: (globalThis.evaluated = true) }\n---\nBody');
    expect(() => patchHeader('---js\n{}\n---\n', { a: 1 })).toThrow(/"js" header/);
    expect(globalThis).not.toHaveProperty('evaluated');
    expect(header.value.fields).toEqual({});
    expect(header.problems[0].message).toMatch(/"js".*only YAML/);
  });

  const bomb = Array.from(
    { length: 12 },
    (_, n) => `k${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
  );
  it.each([
    [`a: ${'['.repeat(5000)}${']'.repeat(5000)}`, /nested more than 64/],
    [`a: ${'["]",'.repeat(9000)}`, /nested more than 64/],
    [`a:\n  ${'- '.repeat(70)}x`, /nested more than 64/],
    ['a: &self [*self]', /nested more than 64|alias/],
    [`k0: &a0 [x]\n${bomb.join('\n')}`, /alias bomb/],
    ['a: {b: 1}\n'.repeat(9000), /50,000 characters/],
    ['a:\n  - b: [\n  c', /"a" is not valid YAML/],
  ])('names what it refuses (%#)', (lines, message) => {
    const { value, problems } = read(`name: Sam\n${lines}`);
    expect(problems[0].message).toMatch(message);
    expect(value.fields.name).toBe('Sam');
  });
});

describe('headerGetters', () => {
  it('forgives spelling, and reports what it cannot read with its line', () => {
    const header = read(
      'Status: In Progress\ntags: a, b\nSession-Length: 1h30\nstarted: 01/02/2026\nstyle: loud',
    );
    const get = headerGetters(header);
    expect(get.oneOf('status', ['in_progress'])).toBe('in_progress');
    expect(get.list('tags')).toEqual(['a', 'b']);
    expect(get.minutes('session_length')).toBe(90);
    expect([get.date('started'), get.oneOf('style', ['guided']), get.text('absent')]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(header.problems.map(({ line }) => line)).toEqual([5, 6]);
  });
});

describe('writing a header', () => {
  it('keeps order, unknown keys and comments', () => {
    const text = "---\n# mine\nzeta: 'as is'\nstatus: new   # why\nold:\n  - a\n---\nBody";
    expect(patchHeader(text, { status: 'done', zeta: 'as is', old: undefined, count: 2 })).toBe(
      "---\n# mine\nzeta: 'as is'\nstatus: done   # why\ncount: 2\n---\nBody",
    );
  });

  it.each([
    ['[a] # mine', '[b] # mine'],
    ['["a] # no comment"]', '[b]'],
  ])('keeps the comment of the inline list %s', (old, patched) => {
    const text = (tags) => `---\ntags: ${tags}\n---\n`;
    expect(patchHeader(text(old), { tags: ['b'] })).toBe(text(patched));
  });

  it('creates one when there is none', () => {
    expect(patchHeader('Body\n', { a: 1 })).toBe('---\na: 1\n---\n\nBody\n');
  });

  it('quotes only what needs it', () => {
    const fields = {
      at: '2026-03-08T10:00:00',
      topic: 'A: b',
      tags: ['a', 'b, c'],
      related: { block: ['[[A]]'] },
    };
    expect(writeHeader(fields)).toBe(
      '---\nat: 2026-03-08T10:00:00\ntopic: "A: b"\ntags: [a, "b, c"]\nrelated:\n  - "[[A]]"\n---\n',
    );
  });
});
