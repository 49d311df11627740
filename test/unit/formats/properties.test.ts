import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import * as backlog from '../../../src/formats/backlog/backlog';
import { stepsOf } from '../../../src/formats/captures/promotion';
import { mergeSections } from '../../../src/formats/merge/sections';
import { decodeText, encodeLike } from '../../../src/formats/files/encoding';
import { patchHeader, readHeader, writeHeader } from '../../../src/formats/header/header';
import * as knowledge from '../../../src/formats/learner/knowledge';
import * as lesson from '../../../src/formats/lessons/lesson';
import { readLog, writeLog } from '../../../src/formats/lessons/log';
import { appendSessionEntry } from '../../../src/formats/lessons/session-log';
import { patchProfile, readProfile } from '../../../src/formats/learner/profile';
import { slugOf, topicIdOf } from '../../../src/formats/words/slug';
import { readNotes, setNotes } from '../../../src/formats/markdown/notes';
import { appendRow, readTable, setCell } from '../../../src/formats/markdown/table';
import { readCount, readDate, readMinutes } from '../../../src/formats/files/values';
import { lessonFile } from '../../support/lesson-file';
import * as files from './learning-files';
import { anyText, difference, holds, typedText } from './learning-files';

const SAMPLES = [
  files.PROFILE,
  files.BACKLOG,
  files.BLOCK_BACKLOG,
  files.LESSON,
  files.LOG,
  files.KNOWLEDGE,
];
const READERS = [
  readHeader,
  readProfile,
  readLog,
  lesson.readLesson,
  backlog.readBacklog,
  knowledge.readKnowledge,
  readDate,
  readMinutes,
  readCount,
];
const notes = fc.array(typedText, { maxLength: 3 });
const damaged = fc
  .tuple(
    fc.constantFrom(...SAMPLES),
    fc.array(fc.tuple(fc.nat(600), fc.nat(12), anyText), { maxLength: 4 }),
  )
  .map(([sample, cuts]) =>
    cuts.reduce(
      (text, [at, length, added]) => text.slice(0, at) + added + text.slice(at + length),
      sample,
    ),
  );

describe('any text', () => {
  it('is read without throwing, into values that survive JSON', () => {
    holds(
      fc.property(fc.oneof(anyText, damaged, fc.string({ unit: 'binary' })), (text) => {
        for (const read of READERS) {
          const { value, problems } = read(text);
          expect(JSON.parse(JSON.stringify({ value }))).toEqual({ value });
          for (const { line } of problems) expect(text.split('\n')[line - 1]).toBeDefined();
        }
      }),
    );
  });

  // Quadratic work on lines of this length runs for minutes, far past the test's time limit.
  it.each([
    ' ',
    '\\',
    '`',
    '~~',
    '*',
    '[',
    '[a](',
    '- ',
    '#',
    ' #',
    '—',
    ' — gap: ',
    '"',
    '1',
    '|',
    ':',
  ])('is read when its lines hold long runs of %j', (piece) => {
    const run = piece.repeat(100_000 / piece.length);
    const text = `---\ntopic: a${run}a\nrelated: ${run}\n---\n## a${run}a\n## Milestones\n- [x] ${run}a\n${run}a\n## Key Learnings\n- a: 1${run}a\n### Session 1${run}a\n- Next:${run}a`;
    expect(lesson.readLesson(text).value.title).toMatch(/^a/);
    expect(backlog.readBacklog(text).value.filter(({ done }) => done)).toHaveLength(1);
    expect(knowledge.readKnowledge(text).value.groups).toContain('Milestones');
    expect(topicIdOf(run) + slugOf(run)).not.toBe('');
  });

  it('is merged, or cut into steps, when it has very many lines', () => {
    const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index}`);
    const list = `## Gaps\n\n- ${lines.join('\n- ')}\n`;
    expect(mergeSections('## Gaps\n\n- line 0\n', list, 'Notes')).toBe(list);
    const headed = lines.map((line) => `## ${line}\n\n- ${line}\n`).join('\n');
    expect(mergeSections('', headed, 'Notes')).toBe(headed);
    expect(stepsOf(lines.join('\n'))).toEqual([lines.join(' ')]);
  });

  it('gives a safe slug and a topic id that stays as it is', () => {
    holds(
      fc.property(
        fc.oneof(anyText, fc.string({ unit: 'grapheme', maxLength: 90, size: 'max' })),
        (text) => {
          expect(slugOf(text)).toMatch(/^(?=.{1,50}$)[a-z0-9]+(-[a-z0-9]+)*$/);
          expect(topicIdOf(topicIdOf(text))).toBe(topicIdOf(text));
        },
      ),
    );
  });
});

describe('what is written reads back', () => {
  it('in a header, also with another YAML reader', () => {
    const value = fc.oneof(
      anyText,
      fc.integer(),
      fc.boolean(),
      fc.array(anyText, { maxLength: 3 }),
    );
    const fields = fc.record({ topic: anyText, status: value, extra: value });
    holds(
      fc.property(fields, fc.array(anyText, { maxLength: 3 }), (given, block) => {
        const text = writeHeader({ ...given, related: { block } });
        expect(readHeader(text).value.fields).toEqual({ ...given, related: block });
        expect(parse(text.slice(4, -4))).toEqual({ ...given, related: block });
      }),
    );
  });

  it('in a profile', () => {
    const lists = { strengths: notes, gaps: notes, goals: notes, feedback: notes };
    const given = fc.record({ name: typedText, role: typedText, ...lists });
    holds(
      fc.property(given, fc.constantFrom(undefined, files.PROFILE), (fields, start) => {
        const value = {
          ...fields,
          learningStyle: 'reading',
          sessionMinutes: 30,
          created: '2026-03-18',
        };
        expect(readProfile(patchProfile(start, value, '2026-04-01'))).toEqual({
          value,
          problems: [],
        });
      }),
    );
  });

  it('in a log', () => {
    const lists = { workedOn: notes, keyLearnings: notes, struggledWith: notes, stillFuzzy: notes };
    const header = {
      lesson: typedText,
      milestone: typedText,
      minutes: fc.nat(900),
      sessionIds: notes,
    };
    holds(
      fc.property(fc.record({ ...header, ...lists, nextSteps: notes }), (fields) => {
        const value = { ...fields, date: '2026-03-18', sessionNumber: 2 };
        expect(readLog(writeLog(value))).toEqual({ value, problems: [] });
      }),
    );
  });

  it('in a lesson', () => {
    const link = typedText.map((name) => `../cards/${name}.md`);
    const milestone = fc.record(
      { title: typedText, done: fc.boolean(), link },
      { requiredKeys: ['title', 'done'] },
    );
    const entry = fc.record({ completed: typedText, struggled: typedText, next: typedText });
    const given = fc.record({
      title: typedText,
      abandonedReason: typedText,
      milestones: fc.array(milestone, { maxLength: 3 }),
      keyLearnings: fc.uniqueArray(typedText, { maxLength: 2 }),
    });
    holds(
      fc.property(given, entry, (fields, parts) => {
        const value = {
          ...lesson.readLesson(files.LESSON).value,
          ...fields,
          status: 'abandoned',
          closed: '2026-04-01',
          sessionLog: [{ number: 1, date: '2026-03-18', ...parts }],
        };
        expect(lesson.readLesson(lessonFile(value))).toEqual({ value, problems: [] });
      }),
    );
  });

  it('in a backlog item, pending and completed', () => {
    const detail = fc.option(typedText);
    const item = fc.record({
      title: typedText,
      gap: detail,
      effort: detail,
      style: detail,
      repo: detail,
    });
    holds(
      fc.property(item, fc.constantFrom(undefined, ...SAMPLES), (given, start) => {
        const text = backlog.addBacklogItem(start, given);
        const added = backlog.readBacklog(text).value.at(-1);
        expect(added).toMatchObject({ ...given, done: false });
        const done = backlog.readBacklog(
          backlog.completeBacklogItem(text, added.key, '2026-04-01'),
        );
        expect(done.value.at(-1)).toMatchObject({
          title: given.title,
          done: true,
          completed: '2026-04-01',
        });
      }),
    );
  });

  it('in a knowledge map', () => {
    const topic = fc.record({
      id: typedText.map(topicIdOf),
      confidence: fc.nat(10),
      group: fc.option(typedText),
    });
    holds(
      fc.property(topic, (given) => {
        const { value, problems } = knowledge.readKnowledge(
          knowledge.setTopic(files.KNOWLEDGE, given),
        );
        expect(value.topics).toContainEqual(given);
        expect(problems).toEqual([]);
      }),
    );
  });

  it('in a list of notes whose last one leaves a fence open', () => {
    const text = '## Gaps\nThis:\n~~~\ncode\n';
    const patched = setNotes(text, 'Gaps', [...readNotes(text, 'Gaps'), 'Added']);
    expect(readNotes(patched, 'Gaps')).toEqual(['This:\n~~~\ncode\n~~~', 'Added']);
  });

  it('in a table', () => {
    holds(
      fc.property(typedText, typedText, typedText, (unit, summary, score) => {
        const text = appendRow('# Log\n', 'Reading', { Unit: unit, Summary: summary, Exam: '' });
        const { line } = readTable(text, 'Reading').rows[0];
        const scored = readTable(setCell(text, 'Reading', line, 'Exam', score), 'Reading');
        expect(scored.rows).toEqual([{ line, cells: [unit, summary, score] }]);
      }),
    );
  });

  it('from files that each began with a byte-order mark, and were joined', () => {
    expect(decodeText(Buffer.from('\ufeff\ufeff{}\r\n\ufeff[]\n')).value).toBe('{}\n[]\n');
  });

  it('with any line ends, and with or without a byte-order mark', () => {
    const line = fc.tuple(
      fc.constantFrom('', 'a', 'café', 'plain words'),
      fc.constantFrom('\n', '\r\n', '\r'),
    );
    const original = fc.array(line).map((lines) => `first line${lines.flat().join('')}`);
    holds(
      fc.property(original, fc.constantFrom('', '\ufeff'), anyText, (text, mark, next) => {
        const bytes = new Uint8Array(Buffer.from(mark + text));
        expect(encodeLike(bytes, decodeText(bytes).value)).toEqual(bytes);
        expect(decodeText(encodeLike(bytes, next)).value).toBe(next);
      }),
    );
  });
});

describe('a patch changes only its own lines', () => {
  it('of a header, however damaged the file is', () => {
    holds(
      fc.property(damaged, typedText, (text, value) => {
        fc.pre(!/^--- ?[a-z]\w* *$/im.test(text));
        const patched = patchHeader(text, { added_key: value });
        expect(difference(text, patched).removed).toEqual([]);
        expect(readHeader(patched).value.fields.added_key).toBe(value);
      }),
    );
  });

  it('when it adds to a damaged file', () => {
    holds(
      fc.property(damaged, (text) => {
        const listed = backlog.addBacklogItem(text, { title: 'Added' });
        expect(difference(text, listed).removed).toEqual([]);
        expect(backlog.readBacklog(listed).value.map(({ title }) => title)).toContain('Added');
        const entry = { number: 9, date: '2026-04-01', completed: 'A', struggled: 'B', next: 'C' };
        const logged = appendSessionEntry(text, entry);
        expect(difference(text, logged).removed).toEqual([]);
        expect(lesson.readLesson(logged).value.sessionLog).toContainEqual(entry);
      }),
    );
  });

  it('when backlog items of both dialects move about', () => {
    const start = `${files.BLOCK_BACKLOG}\n${files.BACKLOG}`;
    const itemsOf = (text) => backlog.readBacklog(text).value;
    holds(
      fc.property(fc.array(fc.tuple(fc.nat(4), fc.nat(5)), { maxLength: 6 }), (moves) => {
        let text = start;
        for (const [from, to] of moves.filter(([from, to]) => from !== to)) {
          const items = itemsOf(text);
          text = backlog.moveBacklogItem(text, items[from].key, items[to]?.key);
          const expected = items
            .toSpliced(from, 1)
            .toSpliced(to > from ? to - 1 : to, 0, items[from]);
          expect(itemsOf(text)).toEqual(expected);
        }
        expect(difference(start, text)).toEqual({ removed: [], added: [] });
        expect(text).toContain('hands-on\n  - start with elision\n');
      }),
      60,
    );
  });
});
