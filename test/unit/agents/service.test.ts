import { expect, test } from 'vitest';
import { readBriefing } from '../../../src/core/agents/briefing';
import { requestPage } from '../../../src/core/agents/pages';
import { sampleCard } from '../../support/mcp';
import { scratchFolder } from '../../support/scratch';
import { startService } from '../../support/service';
import { sessionFile } from '../sessions/desk';

test('the briefing stays small however much there is, and keeps the topics of the project', async () => {
  const { call, run } = await startService();
  const many = (text) => Array.from({ length: 300 }, (_, index) => `${text} ${index}`);
  const long = many('長い説明 and a long explanation '.repeat(9));
  await call('agents.setUp', {
    profile: {
      name: long[0],
      role: long[0],
      strengths: many('A'),
      gaps: many('B'),
      goals: many('C'),
    },
    topics: [...many('some topic'), 'zig'].map((id) => ({ id, confidence: 4 })),
  });
  for (const section of ['observations', 'patterns', 'focus', 'hypotheses']) {
    await call('agents.updateNotebook', { section, add: long });
  }
  const briefing = await run((context) => readBriefing(context, ['zig']));
  expect(Buffer.byteLength(JSON.stringify(briefing))).toBeLessThan(5000);
  expect(briefing.topicsByConfidence[4]).toMatch(/^zig /);
  expect(briefing.topicsByConfidence[4].split(' ').length + briefing.topicsLeftOut).toBe(301);
});

test('an unasked card is dropped on a muted topic and in a disabled folder', async () => {
  const { call } = await startService();
  const [folder, disabled] = [scratchFolder(), scratchFolder()];
  await call('topics.save', { id: 'go', confidence: 4 });
  await call('coach.mute', { topic: 'go' });
  await call('projects.setDisabled', { folders: [disabled], disabled: true });
  const reasonIn = async (folder) =>
    (await call('agents.logCard', { card: sampleCard, folder })).reason;
  expect([await reasonIn(folder), await reasonIn(disabled)]).toEqual(['muted', 'disabled-here']);
  expect(await call('coach.taught')).toEqual([]);
});

test('a page goes to the window that had the focus last, once, and not long after', async () => {
  const { call, run, wait } = await startService();
  const request = () => run((context) => requestPage(context, { page: 'review' }));
  const id = await request();
  const [recent, old] = [
    { id, window: 'a', focusedAt: 9 },
    { id, window: 'b', focusedAt: 1 },
  ];
  await call('agents.claimPage', recent);
  await call('agents.claimPage', old);
  expect(await call('agents.takePage', old)).toBeNull();
  expect(await call('agents.takePage', recent)).toEqual({ page: 'review' });
  expect(await call('agents.takePage', recent)).toBeNull();

  const stale = await request();
  wait(1);
  expect(await call('agents.takePage', { ...recent, id: stale })).toBeNull();
});

test("a session ends under the topic that it is listed with, whatever its folder's spelling", async () => {
  const files = sessionFile('Go_Basics', ['start 2026-03-02T10:00']);
  const { call } = await startService({ files, zone: 'UTC', now: '2026-03-02T10:05:00Z' });
  await call('mirror.sync');
  const { sessions } = await call('agents.endSession', { topic: 'go-basics' });
  expect(sessions).toMatchObject([{ topic: 'Go_Basics', open: false }]);
});
