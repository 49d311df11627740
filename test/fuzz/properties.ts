import assert from 'node:assert/strict';
import fc from 'fast-check';
import * as backlog from '../../src/formats/backlog/backlog';
import * as capture from '../../src/formats/captures/capture';
import { locateHeader, plainKey } from '../../src/formats/header/block';
import { patchHeader, readHeader } from '../../src/formats/header/header';
import { readLibraryItem } from '../../src/formats/library/read-item';
import { writeCard } from '../../src/formats/library/write-card';
import { trimmed } from '../../src/formats/markdown/escape';
import { closeOpenFence } from '../../src/formats/markdown/lines';
import { readNotes, setNotes } from '../../src/formats/markdown/notes';
import { findSections } from '../../src/formats/markdown/sections';
import { mergeCopies } from '../../src/formats/merge/copies';
import { surplus } from '../../src/formats/merge/line-changes';
import { mergeText } from '../../src/formats/merge/merge';
import { removeSecrets } from '../../src/formats/secrets';
import { readSessions, writeSessionLine } from '../../src/formats/sessions/sessions';
import { boundedText } from '../../src/formats/terminal/output';
import { isSameOutput } from '../../src/formats/typed/output';
import { anyText, difference, typedText } from '../unit/formats/learning-files';
import { damaged } from './inputs';
import { BACKLOGS, CAPTURES, CARDS, NOTES } from './readers';

const lostLines = (before, after) =>
  difference(before, after).removed.filter((line) => line.trim());

/** A patch keeps what it does not touch, and what is written reads back. */
export const properties = {
  'a header patch': fc.property(damaged([...NOTES, ...CAPTURES]), typedText, (text, status) => {
    fc.pre(!locateHeader(text.split('\n'))?.language);
    const { fields, body } = readHeader(text).value;
    const patched = readHeader(patchHeader(text, { status })).value;
    const key = Object.keys(patched.fields).find((name) => plainKey(name) === 'status');
    assert.deepEqual(patched.fields, { ...fields, [key]: status });
    assert.equal(patched.body.trim(), body.trim());
  }),

  'a list of notes': fc.property(damaged(NOTES), typedText, (text, note) => {
    const notes = [...readNotes(text, 'Gaps'), note];
    // Once bullets follow it, a line that ends in a colon is read as their introduction.
    fc.pre(!notes.some((each) => each.endsWith(':')));
    // A section that encloses another has its notes too.
    const [gaps, goals] = [findSections(text, 'Gaps'), findSections(text, 'Goals')];
    fc.pre(!gaps.some((a) => goals.some((b) => a.line <= b.endLine && b.line <= a.endLine)));
    const patched = setNotes(text, 'Gaps', notes);
    assert.equal(readNotes(patched, 'Gaps').at(-1), note);
    // An open fence is closed, which adds a line to the note that holds it.
    if (closeOpenFence(text) === text) assert.deepEqual(readNotes(patched, 'Gaps'), notes);
    assert.deepEqual(readNotes(patched, 'Goals'), readNotes(text, 'Goals'));
  }),

  'a backlog edit': fc.property(damaged(BACKLOGS), fc.nat(), typedText, (text, pick, title) => {
    const titlesOf = (text) => backlog.readBacklog(text).value.map((item) => trimmed(item.title));
    const titles = titlesOf(text);
    fc.pre(titles.length > 0);
    const index = pick % titles.length;
    const { key } = backlog.readBacklog(text).value[index];
    assert.deepEqual(
      titlesOf(backlog.editBacklogItem(text, key, { title })),
      titles.with(index, title),
    );
    assert.deepEqual(titlesOf(backlog.completeBacklogItem(text, key, '2026-04-01')), titles);
    assert.deepEqual(
      titlesOf(backlog.addBacklogItem(text, { title })).sort(),
      [...titles, title].sort(),
    );
  }),

  'a new capture': fc.property(typedText, anyText, anyText, (title, Error, project) => {
    const draft = { id: 'ERR-20260301-001', kind: 'error', title, project };
    const text = capture.writeCapture({ ...draft, sections: { Error, Fix: 'Restart it' } });
    const { value, problems } = capture.readCapture(text, 'a.md');
    assert.deepEqual(
      [value.title, value.project, problems],
      [title, project.trim() ? project : undefined, []],
    );
    assert.equal(capture.readAnswer(text, 'error'), 'Restart it');
  }),

  'a fix in a capture': fc.property(damaged(CAPTURES), anyText, (text, more) => {
    fc.pre(capture.readSection(text, 'Remedy') === '');
    const patched = capture.addToSection(text, 'Remedy', `Restart it\n${more}`);
    assert.match(capture.readSection(patched, 'Remedy'), /Restart it/);
    // A comment that was left open is escaped, so that the fix cannot close it.
    const unescaped = (each) => each.replaceAll('\\<!--', '<!--');
    assert.deepEqual(lostLines(unescaped(text), unescaped(patched)), []);
  }),

  'a session': fc.property(typedText, anyText, (id, lesson) => {
    const start = { id, event: 'start', at: '2026-03-01T10:00', by: 'app', day: '2026-03-01' };
    const { value, problems } = readSessions(writeSessionLine({ ...start, lesson }).split('\n'));
    assert.deepEqual([value[0].id, value[0].lesson, problems], [id, lesson, []]);
  }),

  'a card': fc.property(damaged(CARDS), (text) => {
    const { value, problems } = readLibraryItem(text, 'card.md');
    fc.pre(value?.kind === 'card' && problems.length === 0);
    assert.deepEqual(readLibraryItem(writeCard(value), 'card.md'), { value, problems });
  }),

  'a merge': fc.property(damaged([NOTES[1]]), damaged([NOTES[1]]), (ours, theirs) => {
    const base = NOTES[1];
    assert.equal(mergeText(base, ours, base), ours);
    const keeps = (merged, lines) =>
      merged && assert.deepEqual(lostLines(lines.join('\n'), merged), []);
    const added = [ours, theirs].flatMap((text) => surplus(text.split('\n'), base.split('\n')));
    keeps(
      mergeText(base, ours, theirs),
      added.filter((line) => !base.split('\n').includes(line)),
    );
    keeps(mergeCopies(ours, theirs), [ours, theirs]);
  }),

  'an answer typed as printed': fc.property(anyText, fc.boolean(), (output, caseMatters) =>
    isSameOutput(output, { output, prompt: 'What does it print?', caseMatters }),
  ),

  'a password in output': fc.property(anyText, anyText, (before, after) => {
    const output = `${before}\npassword=\x1b[1mDummy9xQ7\x1b[0m\n${after}`;
    assert.doesNotMatch(removeSecrets(boundedText(output)), /Dummy9xQ7/);
  }),
};
