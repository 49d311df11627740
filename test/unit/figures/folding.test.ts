import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groups } from '../../../src/service/api';
import { startService } from '../../support/service';

const QUERIES = [
  'topics.list',
  'sessions.list',
  'lessons.undebriefed',
  'status.get',
  'review.due',
  'insights.figures',
  'insights.fuzzy',
  'insights.topics',
  'history.entries',
  'history.discarded',
];

const card = (id, topic) =>
  `---\nid: ${id}\ntitle: About ${id}\ntopic: ${topic}\n---\nText.\n\n## Question: q\n\nWhy?\n\n- [x] Because\n- [ ] No\n`;
const PROJECT = { project: 'zebra', projectId: 'zebra', folder: '/work/zebra' };

const id = fc.constantFrom('a', 'b');
const topic = fc.constantFrom('git', 'sql');
const day = fc.constantFrom('2026-01-15', '2026-02-20', '2026-02-28', '2026-03-01', '2026-03-09');
const file = fc.constantFrom('events/one-2026-02.jsonl', 'events/two-2026-03.jsonl');
/** There are few ids, so that two machines often have the same event, on different days. */
const eventId = fc.constantFrom('e1', 'e2', 'e3', 'e4', 'e5', 'e6', 'e7', 'e8');
const rating = fc.constantFrom('again', 'good', 'easy');

const eventData = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(id, topic, rating).map(([card, topic, rating]) => ({
      type: 'question.reviewed',
      subject: `${card}#q`,
      occasion: 'due',
      topic,
      rating,
    })),
  },
  id.map((subject) => ({ type: 'card.read', subject })),
  { weight: 2, arbitrary: eventId.map((subject) => ({ type: 'undo', subject })) },
  fc.tuple(id, topic, fc.boolean()).map(([subject, topic, correct]) => ({
    ...{ type: 'study.answered', subject, card: subject, topic, correct, ...PROJECT },
    ...{
      change: 'c',
      changeTitle: 'C',
      question: subject + topic,
      source: 'trace',
      title: 'T',
      file: 'a.js',
      line: 1,
    },
  })),
);

/** A named change, so that a failure prints the steps that led to it. */
const step = (name, arbitraries, run, weight = 1) => ({
  weight,
  arbitrary: fc.tuple(...arbitraries).map((values) => ({
    name,
    values,
    run: (etude) => run(etude, ...values),
    toString: () => `${name} ${JSON.stringify(values)}`,
  })),
});

const append = (etude, path, ...lines) =>
  etude.edit({
    [path]: (etude.read(path) ?? '') + lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
  });
const sessionsOf = (topic) => `topics/${topic}/progress/sessions.jsonl`;
const anyFile = fc.oneof(file, topic.map(sessionsOf));

const steps = fc.oneof(
  step(
    'an event, maybe late',
    [file, eventId, day, eventData],
    (etude, path, id, day, data) =>
      append(etude, path, { id, at: `${day}T10:00:00+00:00`, day, ...data }),
    8,
  ),
  step(
    "another tool's session",
    [topic, day, fc.constantFrom('03:30', '04:15')],
    (etude, topic, day, from) => {
      const line = (event, time) => ({ id: day + from, event, at: `${day}T${time}`, by: 'agent' });
      return append(etude, sessionsOf(topic), line('start', from), line('end', '05:00'));
    },
    2,
  ),
  step(
    'a line taken out',
    [anyFile, fc.nat(3)],
    (etude, path, index) =>
      etude.edit({ [path]: (etude.read(path)?.match(/.*\n/g) ?? []).toSpliced(index, 1).join('') }),
    2,
  ),
  step('a file deleted', [anyFile], (etude, path) => {
    rmSync(join(etude.learning, path), { force: true });
    return etude.call('mirror.sync');
  }),
  step('a log', [topic, day], (etude, topic, day) =>
    etude.edit({
      [`logs/${day}.md`]: `---\ndate: ${day}\ntopic_id: ${topic}\nduration_approx: 25m\n---\n## Struggled With\n- About a\n## Still Fuzzy On\n- About b\n`,
    }),
  ),
  step('a card edited', [id, topic], (etude, id, topic) =>
    etude.edit({ [`cards/${id}.md`]: card(id, topic) }),
  ),
  step('an answer', [rating], async (etude, rating) => {
    const [next] = (await etude.call('review.next', {})).questions;
    if (next) await etude.call('review.rate', { key: next.key, rating });
  }),
  step(
    'study',
    [topic],
    (etude, topic) =>
      etude.call('sessions.signs', { signs: [{ at: etude.time.now, place: 'page', topic }] }),
    2,
  ),
  step('sessions closed', [], (etude) => etude.call('sessions.closeAll')),
  step('a session discarded', [], async (etude) => {
    const [{ topic, id } = {}] = await etude.call('sessions.list');
    if (id) await etude.call('sessions.correct', { topic, id, action: 'discard' });
  }),
  step('a topic renamed', [], async (etude) => {
    const [from, to] = (await etude.call('topics.find', { id: 'sql' }))
      ? ['sql', 'pg']
      : ['pg', 'sql'];
    await etude.call('topics.rename', { id: from, to });
  }),
  step('a project forgotten', [], async (etude) => {
    for (const project of await etude.call('coach.projects'))
      await etude.call('coach.forget', project);
  }),
  step(
    'time',
    [fc.constantFrom(3, 24 * 60, 31 * 24 * 60)],
    (etude, minutes) => etude.wait(minutes),
    2,
  ),
  step(
    'another zone',
    [fc.constantFrom('UTC', 'Pacific/Auckland', 'America/Los_Angeles')],
    (etude, zone) => (etude.time.zone = zone),
  ),
  step(
    'settings',
    [fc.constantFrom('00:00', '04:00'), fc.constantFrom(0.8, 0.95)],
    (etude, rollover, retention) =>
      etude.configure({ 'time.dayRollover': rollover, 'review.targetRetention': retention }),
  ),
);

const answersOf = async (etude) =>
  plain(await Promise.all(QUERIES.map((name) => etude.call(name, {}))));
const plain = (answers) => JSON.parse(JSON.stringify(answers));

/** The same queries, with nothing kept. */
function freshAnswers(context) {
  const bare = Object.create(context, { figure: { value: ({ derive }) => derive(bare) } });
  return plain(
    QUERIES.map((name) => {
      const { input, run } = name.split('.').reduce((table, key) => table[key], groups);
      return run(bare, input.parse({}));
    }),
  );
}

test('kept figures equal a fresh fold, in either window, after a restart and after a rebuild', async () => {
  const turn = fc.record({
    change: steps,
    window: fc.nat(1),
    then: fc.constantFrom('ask', 'save', 'save', 'restart', 'nothing'),
  });
  const different = new Set();
  const property = fc.asyncProperty(
    fc.array(turn, { minLength: 30, maxLength: 30 }),
    async (turns) => {
      const first = await startService({
        files: { 'cards/a.md': card('a', 'git'), 'cards/b.md': card('b', 'sql') },
      });
      for (const id of ['git', 'sql']) await first.call('topics.save', { id, confidence: 3 });
      const windows = [
        first,
        await startService({ learning: first.learning, storeRoot: first.storeRoot }),
      ];
      for (const { change, window, then } of turns) {
        const etude = windows[window];
        await change.run(etude);
        // The windows share a clock, but not their zone or their settings.
        windows[1 - window].time.now = etude.time.now;
        if (then === 'nothing') continue;
        for (const each of windows) {
          const answers = await answersOf(each);
          expect(answers).toEqual(await each.run(freshAnswers));
          different.add(JSON.stringify(answers));
        }
        if (then === 'save') await etude.save();
        if (then === 'restart') windows[window] = await etude.restart();
      }
      await windows[0].call('sessions.closeAll');
      expect(await answersOf(await windows[0].rebuild())).toEqual(await answersOf(windows[0]));
    },
  );
  await fc.assert(property, { seed: 20260310, numRuns: 4, endOnFailure: true });
  expect(different.size).toBeGreaterThan(60);
}, 120_000);
