import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { writeAnkiNotes } from '../../../src/formats/exchange/anki.entry';
import { plainMarkdown } from '../../../src/formats/markdown/plain-text';
import { writeReport } from '../../../src/formats/reports/report';

const markdown = new MarkdownIt({ html: true });
const paragraph = (text) => `<p>${markdown.utils.escapeHtml(text)}</p>\n`;

const NOTES = [
  '__init__ vs __new__',
  'why 2*3*4',
  'C:\\_dir\\*.txt',
  'List<String> is invariant',
  '<script> blocks parsing',
  'use <img src="https://example.invalid/a.png">',
  '![a](https://example.invalid/a.png) and &amp;',
  '# not a heading',
  '1. first\n* second\n---',
];

test.for(NOTES)('%j is shown as it was typed', (note) => {
  expect(markdown.render(plainMarkdown(note))).toBe(paragraph(note));
});

test('any punctuation is shown as it was typed', () => {
  const unit = fc.constantFrom(...'ab1 \n\\*_<>&;#[]()!~=-+.:|$');
  const typed = fc
    .string({ unit, maxLength: 12 })
    .map((text) => text.replace(/\s*\n\s*/g, '\n').trim());
  const property = fc.property(typed.filter(Boolean), (note) => {
    expect(markdown.render(plainMarkdown(note))).toBe(paragraph(note));
  });
  fc.assert(property, { seed: 20260310, numRuns: 5000 });
});

test('code stays code, and ordinary text gains no backslash', () => {
  const note = 'Use `List<T>` in snake_case, as a < b in C:\\Users:\n```\n  *p = <x>\n```';
  expect(plainMarkdown(note)).toBe(note);
});

test('a report shows notes as they were typed', () => {
  const html = markdown.render(writeReport('2026-03-01', '2026-03-10', { 'Key Learnings': NOTES }));
  for (const note of NOTES) expect(html).toContain(`<li>${markdown.utils.escapeHtml(note)}</li>`);
});

test('Anki finds no media, LaTeX, cloze or formula in a note', () => {
  const front = plainMarkdown('[sound:a.mp3] [latex]x[/latex] [$]x[/$] {{c1::x}} \\(x\\) \\[x\\]');
  const text = writeAnkiNotes([{ guid: 'a', front, back: '', tags: [] }]);
  expect(text).not.toMatch(/\[|\{\{|\\\(|\\&#91;/);
});
