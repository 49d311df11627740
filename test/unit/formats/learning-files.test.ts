import { describe, expect, it } from 'vitest';
import * as backlog from '../../../src/formats/backlog/backlog';
import { backlogEntries } from '../../../src/formats/backlog/entries';
import { scanLines } from '../../../src/formats/markdown/lines';
import * as knowledge from '../../../src/formats/learner/knowledge';
import * as lesson from '../../../src/formats/lessons/lesson';
import { readLog } from '../../../src/formats/lessons/log';
import { appendSessionEntry } from '../../../src/formats/lessons/session-log';
import { patchProfile, readProfile } from '../../../src/formats/learner/profile';
import {
  BACKLOG,
  BLOCK_BACKLOG,
  difference,
  KNOWLEDGE,
  LESSON,
  LOG,
  PROFILE,
} from './learning-files';

describe.each([
  ['profile', readProfile, PROFILE],
  ['backlog', backlog.readBacklog, BACKLOG],
  ['block backlog', backlog.readBacklog, BLOCK_BACKLOG],
  ['lesson', lesson.readLesson, LESSON],
  ['log', readLog, LOG],
  ['knowledge map', knowledge.readKnowledge, KNOWLEDGE],
])('a %s', (_, read, text) => {
  const withoutLines = (parsed) =>
    JSON.stringify(parsed, (key, value) => (key === 'line' ? 0 : value), 1);
  it.each([
    ['hyphens for dashes', (file) => file.replace(/(?<!Lifetimes) — /g, ' - ')],
    ['en dashes', (file) => file.replace(/(?<!Lifetimes) — /g, ' – ')],
    ['no bold', (file) => file.replaceAll('**', '')],
    [
      'star bullets and capital ticks',
      (file) => file.replace(/^- /gm, '* ').replaceAll('[x]', '[X]'),
    ],
    ['indented bullets', (file) => file.replace(/^ *- /gm, ' $&')],
    ['capital keys', (file) => file.replace(/^\w+:|\*\*\w+:/gm, (key) => key.toUpperCase())],
    ['trailing spaces', (file) => file.replaceAll('\n', ' \n')],
    [
      'no-break spaces',
      (file) => file.replace(/^- .*/gm, (line) => line.replaceAll(' ', '\u00a0')),
    ],
    ['a title above', (file) => `# Notes\n\n${file}`],
    ['dates in words', (file) => file.replace(/2026-03-(\d\d)/g, 'March $1, 2026')],
    ['a sample in a fence', (file) => `${file}\n\`\`\`\n## Gaps\n- [ ] sample: 1\n\`\`\`\n`],
  ])('reads the same with %s', (_, retype) => {
    expect(read(text).problems).toEqual([]);
    expect(withoutLines(read(retype(text)))).toBe(withoutLines(read(text)));
  });

  it.each(['```', '\x1b[32m- green\x1b[0m'])(
    'reports the line %j, which hides structure',
    (line) => {
      expect(read(`${text}${line}`).problems).toMatchObject([{ line: text.split('\n').length }]);
    },
  );
});

describe('profile', () => {
  const profile = readProfile(PROFILE).value;

  it('is read', () => {
    expect(profile).toEqual({
      name: 'Inès Okafor',
      role: 'Backend developer',
      strengths: ['SQL', 'Code review'],
      gaps: ['Rust lifetimes', 'Async cancellation'],
      goals: ['Ship a Rust service'],
      feedback: ['Split large changes'],
      learningStyle: 'challenge-based',
      sessionMinutes: 90,
      created: '2026-03-18',
    });
  });

  it('stays as it is when nothing changed', () => {
    const text = PROFILE.replace('90m', '1h30');
    expect(patchProfile(text, profile, '2026-04-01')).toBe(text);
  });

  it('keeps a remark beside a list that changes', () => {
    const text = PROFILE.replace('## Gaps\n', '## Gaps\nFrom my review.\n\n');
    const patched = patchProfile(
      text,
      { ...profile, gaps: ['Rust lifetimes', 'Tracing'] },
      '2026-04-01',
    );
    expect(difference(text, patched)).toEqual({
      removed: ['last_updated: 2026-03-24', '- Async cancellation'],
      added: ['last_updated: 2026-04-01', '- Tracing'],
    });
  });

  it('takes prose for the list when there are no bullets', () => {
    const text = PROFILE.replace('- Ship', 'Ship');
    const goals = [...readProfile(text).value.goals, 'Teach'];
    expect(patchProfile(text, { ...profile, goals }, '2026-04-01')).toContain(
      '- Ship a Rust service\n- Teach\n',
    );
  });
});

describe('backlog', () => {
  const keyOf = (text, index) => backlog.readBacklog(text).value[index].key;

  it('is read in both dialects', () => {
    expect(backlog.readBacklog(`${BACKLOG}\n${BLOCK_BACKLOG}`).value).toMatchObject([
      {
        title: 'Lifetimes — a tour',
        done: false,
        gap: 'Rust',
        effort: '2 sessions',
        style: 'hands-on',
        repo: null,
      },
      { title: 'Query plans', repo: '~/code/shop' },
      { title: 'Git bisect', done: true, completed: '2026-03-20', gap: null },
      { title: 'Retry budgets', done: false, gap: 'resilience' },
      { title: 'Index order', done: true },
    ]);
    expect(backlogEntries(scanLines(BACKLOG))[0].line).toBe(2);
  });

  it('is written in the shape that the skills read', () => {
    const item = {
      title: 'std::vector<int> | #12: a — b',
      gap: 'C++',
      effort: '1 session',
      style: 'reading',
    };
    expect(backlog.addBacklogItem(undefined, item)).toBe(
      '## Backlog\n\n- [ ] std::vector<int> | #12: a — b — **gap:** C++ — **effort:** 1 session — **style:** reading\n',
    );
  });

  it('completes an item', () => {
    const key = keyOf(BACKLOG, 0);
    const done = backlog.completeBacklogItem(BACKLOG, key, '2026-04-01');
    expect(difference(BACKLOG, done).added).toEqual([
      '- [x] ~~Lifetimes — a tour~~ — completed 2026-04-01',
    ]);
  });

  it('keeps a detail that it does not know', () => {
    const text = '- [ ] A — **gap:** g — **due:** May\n';
    expect(backlog.editBacklogItem(text, keyOf(text, 0), { title: 'B', gap: null })).toBe(
      '- [ ] B — **due:** May\n',
    );
  });

  it('removes an item with its nested lines', () => {
    expect(backlog.removeBacklogItem(BACKLOG, keyOf(BACKLOG, 0))).toBe(
      BACKLOG.replace(/- \[ \] Life.*\n.*\n/, ''),
    );
    expect(() => backlog.removeBacklogItem(BACKLOG, 'gone')).toThrow(/no longer in the backlog/);
  });

  it('patches a block in its own dialect', () => {
    const key = keyOf(BLOCK_BACKLOG, 0);
    const done = backlog.completeBacklogItem(BLOCK_BACKLOG, key, '2026-04-01');
    expect(difference(BLOCK_BACKLOG, done).added).toEqual([
      '- Added: 2026-03-14  Status: done',
      '- Completed: 2026-04-01',
    ]);
    expect(backlog.editBacklogItem(BLOCK_BACKLOG, key, { title: 'C#', gap: 'dotnet' })).toBe(
      BLOCK_BACKLOG.replace('Retry budgets', 'C#').replace('resilience', 'dotnet'),
    );
  });

  it('gives items of one title their own keys, which follow them', () => {
    const text = '- [ ] A — gap: x\n- [ ] A — gap: y\n- [ ] A — gap: y\n';
    expect(new Set([0, 1, 2].map((index) => keyOf(text, index))).size).toBe(3);
    expect(keyOf(backlog.moveBacklogItem(text, keyOf(text, 0), undefined), 2)).toBe(keyOf(text, 0));
  });
});

describe('lesson', () => {
  const closing = { closed: '2026-04-01', sessions: 1, gapAddressed: 'Rust', stillFuzzy: [] };

  it('is read, and the checkboxes win over the counts', () => {
    expect(lesson.readLesson(LESSON.replace('completed: 1', 'completed: 3')).value).toMatchObject({
      title: 'Rust lifetimes',
      sessions: 1,
      milestones: [
        { title: 'Elision rules', done: true },
        { title: 'Structs that borrow', done: false },
        { title: 'Variance', done: false, link: '../cards/variance.md' },
      ],
      sessionLog: [
        {
          number: 1,
          date: '2026-03-18',
          completed: 'Elision rules',
          struggled: 'Two input lifetimes',
          next: 'Structs',
        },
      ],
    });
  });

  it('ticks a milestone and counts it', () => {
    expect(difference(LESSON, lesson.setMilestoneDone(LESSON, 1, true))).toEqual({
      removed: ['milestones_completed: 1', '- [ ] Structs that borrow'],
      added: ['milestones_completed: 2', '- [x] Structs that borrow'],
    });
  });

  it('takes a plain list for milestones', () => {
    const text = lesson.setMilestoneDone('## Milestones\n1. One\n2. Two\n', 1, true);
    expect(text).toContain('1. [ ] One\n2. [x] Two\n');
  });

  it('keeps nested lines when milestones are renamed and reordered', () => {
    const text = lesson.setMilestones(LESSON, [
      { title: 'Borrowing structs', done: false, from: 1 },
      { title: 'Elision rules', done: true, from: 0 },
    ]);
    expect(text).toContain(
      '## Milestones\n- [ ] Borrowing structs\n  - try it on the parser\n- [x] Elision rules\n\n',
    );
    expect(text).toContain('milestones_total: 2\nmilestones_completed: 1\n');
  });

  it('merges the closing sections after a postponement', () => {
    const postponed = lesson.closeLesson(LESSON, {
      ...closing,
      status: 'postponed',
      keyLearnings: ['One'],
    });
    const resumed = lesson.reopenLesson(postponed);
    expect(resumed).not.toMatch(/^(closed|sessions):|postponed/m);
    const entry = { number: 2, date: '2026-04-02', completed: '', struggled: '', next: 'Rest' };
    const worked = appendSessionEntry(resumed, entry);
    const done = lesson.closeLesson(worked, {
      ...closing,
      status: 'completed',
      keyLearnings: ['One', 'Two'],
    });
    expect(done.match(/^#+ .*/gm)).toEqual([
      '## Milestones',
      '## Session Log',
      '### Session 1 — 2026-03-18',
      '### Session 2 — 2026-04-02',
      '## Key Learnings',
      '## Still Fuzzy On',
    ]);
    expect(lesson.readLesson(done).value).toMatchObject({
      status: 'completed',
      keyLearnings: ['One', 'Two'],
      sessionLog: [{}, entry],
    });
  });
});

describe('log', () => {
  it('counts prose, and not a filler', () => {
    expect(readLog(LOG).value).toMatchObject({
      minutes: 90,
      sessionNumber: 2,
      workedOn: ['Read the parser and removed\nthe annotations it did not need.'],
      struggledWith: [],
    });
  });

  it.each(['Nothing notable, but variance was slow', 'None is not the same as False'])(
    'keeps %j',
    (note) => {
      expect(readLog(LOG.replace(/Nothing notable.*/, note)).value.struggledWith).toEqual([note]);
    },
  );

  it('takes the date from the name of the file when the header has none', () => {
    expect(readLog(LOG.replace(/date.*\n/, ''), 'logs/2026-03-19-2.md').value.date).toBe(
      '2026-03-19',
    );
  });
});

describe('knowledge map', () => {
  it('is read generously', () => {
    const text =
      '## Backend\n- **Django**: 3/10 (rusty)\n* `es6` — 7\n## backend\n- http 2: **4**\n## Empty\n## other\n- git 10\n';
    expect(knowledge.readKnowledge(text)).toEqual({
      value: {
        groups: ['Backend', 'Empty'],
        topics: [
          { id: 'django', confidence: 3, group: 'Backend' },
          { id: 'es6', confidence: 7, group: 'Backend' },
          { id: 'http_2', confidence: 4, group: 'Backend' },
          { id: 'git', confidence: 10, group: null },
        ],
      },
      problems: [],
    });
  });

  it.each(['11', '-1', '3/5', '7.5', '4-5', ''])(
    'reports the confidence %j, and can replace it',
    (written) => {
      const text = `- git: ${written}\n`;
      expect(knowledge.readKnowledge(text)).toMatchObject({
        value: { topics: [] },
        problems: [{ line: 1 }],
      });
      expect(knowledge.setTopic(text, { id: 'git', confidence: 6, group: null })).toBe(
        '- git: 6\n',
      );
    },
  );

  it('keeps the note of a topic that changes, moves or is renamed', () => {
    const moved = knowledge.setTopic(KNOWLEDGE, { id: 'sql', confidence: 8, group: 'empty' });
    expect(knowledge.renameTopic(moved, 'sql', 'postgres')).toContain(
      '- django: 3\n\n## Empty\n\n- postgres: 8 — mostly Postgres\n\n## Other',
    );
  });

  it('adds, renames and removes groups and topics', () => {
    const added = knowledge.addGroup(knowledge.addGroup(KNOWLEDGE, 'BACKEND'), 'Tools');
    const text = knowledge.removeGroup(knowledge.renameGroup(added, 'empty', 'C#'), 'Backend');
    expect(knowledge.removeTopic(text, 'django')).toBe(
      '# Knowledge\n\n## C#\n\n## Other\n\n- git: 5\n- sql: 7 — mostly Postgres\n\n## Tools\n',
    );
  });
});
