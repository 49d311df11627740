import { describe, expect, test } from 'vitest';
import { startCli } from '../../support/cli';
import { startService } from '../../support/service';
import * as write from './history';

/** A Tuesday. Two weeks back is March 17. */
const now = '2026-03-31T15:00:00Z';
const total = 'js-foreach-async#total';
const inStock = 'js-foreach-async#in-stock';

const files = {
  ...write.profile('Rust', 'Git', 'Testing'),
  'backlog.md': '## Backlog\n- [ ] Fakes\n- [ ] Fuzzing\n- [x] ~~Old~~ — completed 2026-01-01\n',
  'knowledge.md': '# Knowledge\n\n## Other\n\n- git: 6\n',
  ...write.archived('2026-03-20', 'Ownership', 'completed', 'gap_addressed: Rust'),
  ...write.archived('2026-03-30', 'Rebasing', 'postponed', 'topic_id: git'),
  ...write.sessions('git', [
    ['2026-03-01T10:00', '2026-03-01T11:00'],
    ['2026-03-29T10:00', '2026-03-29T10:20'],
    ['2026-03-30T10:00', '2026-03-30T10:45', 'exam'],
  ]),
  // This log counts by its duration. The next has a session that day, and the last names one.
  ...write.log('2026-03-20', 'Ownership', { header: 'duration_approx: 1h30', learned: ['Moves'] }),
  ...write.log('2026-03-30', 'Rebasing', { struggled: ['The reflog'] }),
  ...write.log('2026-03-31', 'Ownership', { header: 'duration_approx: 5m\nsession_ids: [gone]' }),
  ...write.exams('git', [
    ['2026-03-01', 'basics', '4/4'],
    ['2026-03-30', 'rebase', '3/4'],
  ]),
  ...write.capture('ERR-20260101-001', 'Port in use', {
    count: 5,
    firstSeen: '2026-01-01',
    lastSeen: '2026-03-25',
  }),
  ...write.capture('ERR-20260320-001', 'Once', {
    count: 1,
    firstSeen: '2026-03-20',
    lastSeen: '2026-03-20',
  }),
  ...write.events([
    ['card.read', 'js-foreach-async', '2026-03-01', {}],
    write.reviewed(total, '2026-03-02', 'good', 'new'),
    write.reviewed(total, '2026-03-10', 'good'),
    write.reviewed(inStock, '2026-03-17', 'good', 'new'),
    write.reviewed(inStock, '2026-03-20', 'again'),
    write.reviewed(inStock, '2026-03-20', 'good', 'retry'),
    write.reviewed(inStock, '2026-03-21', 'good'),
    write.reviewed(total, '2026-03-30', 'easy'),
    ['confidence.changed', 'git', '2026-03-19', { from: 4, to: 5, reason: 'quiz' }],
    ['confidence.changed', 'git', '2026-03-30', { from: 5, to: 6, reason: 'quiz' }],
    ...['2026-01-01', '2026-03-18', '2026-03-25'].map((day) => [
      'capture.seen',
      'port',
      day,
      { capture: 'ERR-20260101-001', by: 'user' },
    ]),
  ]),
};

test('where the user stands', async () => {
  const { call } = await startService({ files, now });
  expect(await call('status.get')).toMatchObject({
    lesson: null,
    lastSession: { day: '2026-03-30', subject: 'git', minutes: 45 },
    sessionsThisWeek: 1,
    minutesThisWeek: 45,
    streak: 2,
    backlogPending: 2,
    lessonsCompleted: 1,
    lessonsPostponed: 1,
    gapsAddressed: 1,
    gapsTotal: 3,
    // One was never reviewed, and one lapsed ten days ago.
    questionsDue: 1,
    suggestion: { action: 'review', text: 'Review 1 question' },
  });
});

test('the figures of two weeks, and of one topic in them', async () => {
  const { call } = await startService({ files, now });
  const figures = await call('insights.figures', {});
  expect(figures).toMatchObject({
    fromDay: '2026-03-17',
    sessions: 3,
    minutes: 90 + 20 + 45,
    activeDays: 3,
    byTopic: [
      { name: 'Ownership', minutes: 90 },
      { name: 'git', minutes: 65 },
    ],
    byActivity: [
      { name: 'logged', minutes: 90 },
      { name: 'exam', minutes: 45 },
      { name: 'reading', minutes: 20 },
    ],
    recall: { asked: 3, recalled: 2, target: 0.9 },
    fading: { count: 1, cards: [{ card: 'js-foreach-async' }] },
    results: [{ name: 'rebase', score: 3, total: 4 }],
    errors: [{ title: 'Port in use', recent: 2, total: 5 }],
    gaps: [{ state: 'addressed' }, { state: 'in progress' }, { state: 'untouched' }],
  });
  expect(figures.calendar.days.map(({ minutes }) => minutes)).toEqual([60, 90, 20, 45]);
  expect(figures.recall.steps[3]).toMatchObject({ fromDay: '2026-03-20', asked: 1, recalled: 0 });
  expect(figures.confidence.lines[0].values.join('')).toBe('445555555555566');
  expect(figures.forecast).toHaveLength(30);
  expect(figures.forecast[0]).toEqual({ day: '2026-03-31', due: 1 });

  expect(await call('insights.figures', { period: '1m', topic: 'git' })).toMatchObject({
    fromDay: '2026-02-28',
    sessions: 3,
    minutes: 60 + 20 + 45,
    recall: { asked: 0 },
    fading: { count: 0 },
    errors: [],
  });
});

test('a range in the past closes on the confidence of that time', async () => {
  const { call } = await startService({ files, now });
  const { confidence } = await call('insights.memory', { period: '2026-03-17..2026-03-20' });
  expect(confidence.lines[0].values.join('')).toBe('4455');
});

test('a range in the past counts no error that came after it', async () => {
  const later = { count: 4, firstSeen: '2026-03-22', lastSeen: '2026-03-28' };
  const { call } = await startService({
    files: { ...files, ...write.capture('ERR-20260322-001', 'Later', later) },
    now,
  });
  const errorsIn = async (period) => (await call('insights.progress', { period })).errors;
  expect(await errorsIn('2026-01-01..2026-03-20')).toMatchObject([
    { title: 'Port in use', recent: 2, total: 5 },
  ]);
  expect(await errorsIn('2026-02-01..2026-02-28')).toEqual([]);
});

test('each kind of mark lists the records behind it', async () => {
  const { call } = await startService({ files, now });
  const rowsOf = async (mark) =>
    (await call('insights.records', mark)).rows.map(
      ({ day, detail, target }) => `${day.slice(5)} ${detail} > ${target?.id}`,
    );
  const on = (day) => ({ fromDay: day, toDay: day });

  expect(await rowsOf({ of: 'study', ...on('2026-03-20') })).toEqual([
    '03-20 1 h 30 min · logged > logs/2026-03-20.md',
  ]);
  expect(await rowsOf({ of: 'study', name: 'exam' })).toEqual([
    '03-30 10:00 · 45 min · exam > topics/git/progress/sessions.jsonl',
  ]);
  expect(await rowsOf({ of: 'recall', fromDay: '2026-03-17' })).toEqual([
    '03-30 2 of 3 remembered > js-foreach-async',
  ]);
  expect(await rowsOf({ of: 'due', ...on('2026-03-31') })).toEqual([
    expect.stringContaining('1 question > js-foreach-async'),
  ]);
  expect(await rowsOf({ of: 'results', ...on('2026-03-30') })).toEqual([
    '03-30 exam · 3 of 4 > topics/git/progress/log.md',
  ]);
  expect(await rowsOf({ of: 'confidence', topic: 'git' })).toHaveLength(2);
  expect(await rowsOf({ of: 'error', name: 'ERR-20260101-001' })).toHaveLength(3);
  expect(await rowsOf({ of: 'struggle', name: 'The reflog' })).toEqual([
    '03-30 git > logs/2026-03-30.md',
  ]);
});

describe('a report', () => {
  test('has the same totals, and never replaces an earlier one', async () => {
    const { call, read } = await startService({ files, now });
    const report = await call('insights.report', {});
    expect(report).toMatchObject({ file: 'reports/2026-03-31-2w.md', sessions: 3, minutes: 155 });
    const text = read(report.file);
    expect(text.match(/^#.*/gm)).toEqual([
      '# Learning Report — Mar 17 to Mar 31, 2026',
      '## Summary',
      '## Topics Covered',
      '## Key Learnings',
      '## Recurring Struggles',
      '## Gap Progress',
      '## Patterns',
      '## Suggested Next Steps',
    ]);
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        '- **Sessions:** 3',
        '- **Time invested:** 2 h 35 min',
        '- **Lessons:** 1 completed, 1 postponed',
        '- Ownership (completed) — 2/2 milestones',
        '- Moves',
        '- The reflog (1 session, 1 topic)',
        '- Testing — untouched',
        '- Recalled 2 of 3 due questions (67%), against a target of 90%',
      ]),
    );

    await call('lessons.debrief', { sitting: { day: '2026-03-31' }, minutes: 5 });
    const second = await call('insights.report', { period: '2W' });
    expect(second).toMatchObject({ file: 'reports/2026-03-31-2w-2.md', minutes: 160 });
    expect(read(second.file)).toContain('## Learning Intelligence');
    expect(read(report.file)).toBe(text);
  });

  test('with nothing in range writes nothing, and suggests a period that has something', async () => {
    const old = write.log('2026-01-15', 'Ownership');
    const etude = await startService({ files: old, now });
    const report = await etude.call('insights.report', { period: '10d' });
    expect(report).toMatchObject({ file: null, sessions: 0, suggestion: '3m' });
    expect(etude.files()).toEqual(old);
    expect(await etude.call('insights.report', { period: '3m' })).toMatchObject({ sessions: 1 });
  });

  test('comes from the command line too, which refuses what is no period', () => {
    const etude = startCli({ files: write.log('2020-01-15', 'Ownership') });
    expect(etude.json('report', '9999m')).toMatchObject({
      file: expect.stringContaining(etude.learning),
      sessions: 1,
      minutes: 30,
    });
    expect(etude.run(['report', '0d'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('such as 7d'),
    });
  }, 60_000);
});
