import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lessonFiles, openDesk, SECOND } from './desk';

const inProject = { place: 'project', file: 'src/a.ts' };
const onPage = { place: 'page', topic: 'git', kind: 'reading' };

describe('active time', () => {
  it('is 10 minutes for three windows with the focus rotating for 10 minutes', async () => {
    const desk = await openDesk();
    for (let turn = 0; turn < 30; turn++) {
      const from = desk.instant('10:00') + turn * 20 * SECOND;
      const window = { ...onPage, topic: ['git', 'sql', 'general'][turn % 3] };
      await desk.send([0, 10, 20].map((second) => ({ ...window, at: from + second * SECOND })));
    }
    expect(await desk.minutesBy('day')).toEqual({ '2026-03-02': 10 });
    expect(Object.keys(await desk.minutesBy('topic'))).toHaveLength(3);
  });

  it('is the same in any order of batches, with any delivered twice', async () => {
    const gaps = fc.array(fc.constantFrom(1, 20, 45, 200, 300, 301), {
      minLength: 8,
      maxLength: 8,
    });
    const order = fc.shuffledSubarray([0, 1, 2, 3, 0, 1, 2, 3], { minLength: 8 });
    const check = async (seconds, batches) => {
      const desk = await openDesk();
      let at = desk.instant('10:00');
      const signs = seconds.map((gap) => ({ ...onPage, at: (at += gap * SECOND) }));
      for (const batch of batches) await desk.send(signs.filter((_, index) => index % 4 === batch));
      await desk.call('sessions.closeAll');
      const counted = seconds.slice(1).filter((gap) => gap <= 300);
      const { intervals } = desk.lines('git').at(-1);
      expect(intervals.reduce((sum, [, , from, to]) => sum + to - from, 0)).toBe(
        counted.reduce((sum, gap) => sum + gap, 0),
      );
      expect(await desk.list()).toHaveLength(1);
    };
    await fc.assert(fc.asyncProperty(gaps, order, check), { seed: 22, numRuns: 15 });
  });

  it('adds nothing for a gap over the setting', async () => {
    const desk = await openDesk({ settings: { 'time.gapMinutes': 2 } });
    await desk.signs(onPage, '10:00', '10:02', '10:05', '10:06');
    expect(await desk.list()).toMatchObject([{ minutes: 3, open: true, end: null }]);
  });

  it('gives a review in the middle of a lesson its own minutes', async () => {
    const desk = await openDesk();
    await desk.signs(onPage, '10:00');
    await desk.signs({ place: 'page', topic: 'general', kind: 'cards' }, '10:01', '10:03');
    await desk.signs(onPage, '10:04', '10:06');
    await desk.call('sessions.closeAll');
    expect(await desk.minutesBy('kind')).toEqual({ reading: 3, cards: 3 });
  });

  it('survives a reload at minute 25, and a rebuild from the mirror', async () => {
    const desk = await openDesk({ files: lessonFiles });
    await desk.work(onPage, '10:00', '10:25');
    await desk.reload();
    await desk.work(inProject, '10:33', '10:40');
    const { session } = await desk.call('sessions.timer');
    expect(session).toMatchObject({ lesson: 'Rebasing', minutes: 32 });
    await desk.call('sessions.end', session);
    const rebuilt = await openDesk({ files: desk.files() });
    expect(await rebuilt.list()).toEqual(await desk.list());
    expect(await rebuilt.list()).toMatchObject([{ minutes: 32, files: ['src/a.ts'] }]);
    expect(await rebuilt.minutesBy('kind')).toEqual({ reading: 25, practice: 7 });
  });

  it('falls back to the lines of an open session when the store is gone', async () => {
    const desk = await openDesk();
    await desk.work(onPage, '10:00', '10:20');
    const rebuilt = await openDesk({ files: desk.files() });
    await rebuilt.work(onPage, '10:30', '10:35');
    expect(await rebuilt.list()).toMatchObject([{ start: '2026-03-02T10:00', minutes: 25 }]);
  });
});

describe('going idle', () => {
  it.each(['in two batches', 'in one'])('splits at a sleep, with signs %s', async (how) => {
    const desk = await openDesk();
    if (how === 'in one') await desk.signs(onPage, '02:05', '02:09', '09:02');
    else for (const time of ['02:05', '02:09', '09:02']) await desk.signs(onPage, time);
    expect(await desk.list()).toMatchObject([
      { end: '2026-03-02T02:09', minutes: 4, endedBy: 'idle', day: '2026-03-01' },
      { start: '2026-03-02T09:02', open: true },
    ]);
    expect(desk.events('git')).toEqual([
      'start 02:05',
      'activity 02:05',
      'activity 02:09',
      'end 02:09',
      'start 09:02',
      'activity 09:02',
    ]);
  });

  it('ends at the one key after more than 30 minutes, and reading writes nothing', async () => {
    const desk = await openDesk();
    await desk.signs(onPage, '10:00');
    const before = desk.files();
    desk.setTime('10:30');
    expect(await desk.list()).toMatchObject([{ open: true }]);
    desk.setTime('11:00');
    await desk.reload();
    expect(await desk.list()).toMatchObject([{ open: false, end: '2026-03-02T10:00', minutes: 0 }]);
    expect((await desk.call('sessions.timer')).session).toBeUndefined();
    expect(desk.files()).toEqual(before);
  });

  it('logs editor activity once in 10 minutes a kind', async () => {
    const desk = await openDesk();
    await desk.work(onPage, '10:00', '10:21');
    await desk.work({ ...onPage, kind: 'quiz' }, '10:22', '10:24');
    const logged = desk.lines('git').filter(({ event }) => event === 'activity');
    expect(logged.map(({ at, kind }) => `${at.slice(11)} ${kind}`)).toEqual([
      '10:00 reading',
      '10:10 reading',
      '10:20 reading',
      '10:22 quiz',
    ]);
  });
});

describe('what counts', () => {
  it('is project work for one session length after the last page', async () => {
    const desk = await openDesk({ files: lessonFiles });
    await desk.signs(inProject, '09:00');
    await desk.signs({ place: 'elsewhere' }, '09:01');
    expect(desk.files()).toEqual(lessonFiles);
    await desk.signs(onPage, '10:00');
    await desk.work(inProject, '10:01', '11:30');
    expect(await desk.list()).toMatchObject([{ topic: 'git', minutes: 30, open: false }]);
  });

  it('is notes at any time, under general when there is no lesson', async () => {
    const desk = await openDesk();
    await desk.signs({ place: 'notes', file: 'notebook.md' }, '10:00', '10:03');
    expect(await desk.list()).toMatchObject([{ topic: 'general', minutes: 3 }]);
  });

  it('is all work, by language, when the scope is all', async () => {
    const desk = await openDesk({ settings: { 'time.scope': 'all' } });
    await desk.signs({ place: 'elsewhere', language: 'typescriptreact' }, '10:00');
    await desk.signs({ place: 'elsewhere', language: 'python' }, '10:02', '10:05');
    expect(await desk.minutesBy('topic')).toEqual({ typescript: 2, python: 3 });
  });

  it('is only a session started by hand when the scope is off', async () => {
    const desk = await openDesk({ settings: { 'time.scope': 'off' } });
    await desk.signs(onPage, '10:00');
    expect(desk.files()).toEqual({});
    await desk.call('sessions.start');
    await desk.signs({ place: 'elsewhere' }, '10:04');
    expect(await desk.list()).toMatchObject([{ topic: 'general', minutes: 4 }]);
  });

  it('leaves out a pause, however short, and whatever happens in it', async () => {
    const desk = await openDesk({ files: lessonFiles });
    await desk.signs(onPage, '10:00');
    desk.setTime('10:02');
    await desk.call('sessions.pause');
    expect((await desk.call('sessions.timer')).session).toMatchObject({ paused: true, minutes: 2 });
    await desk.signs(onPage, '10:03', '10:04');
    desk.setTime('10:05');
    await desk.call('sessions.resume');
    await desk.signs(inProject, '10:06');
    expect((await desk.call('sessions.timer')).session).toMatchObject({
      paused: false,
      minutes: 3,
    });
  });

  it('closes a forgotten pause where it began, and starts again on a page', async () => {
    const desk = await openDesk({ files: lessonFiles });
    await desk.signs(onPage, '10:00');
    desk.setTime('10:02');
    await desk.call('sessions.pause');
    await desk.signs(onPage, '11:00');
    expect(await desk.list()).toMatchObject([{ end: '2026-03-02T10:02' }, { open: true }]);
  });

  it('is nothing that follows End Session, until the user comes back to a page', async () => {
    const desk = await openDesk({ files: lessonFiles });
    await desk.signs(onPage, '10:00');
    desk.setTime('10:02:50');
    await desk.call('sessions.end', { topic: 'git', id: '2026-03-02T1000' });
    await desk.signs(onPage, '10:01', '10:03:10');
    await desk.signs(inProject, '10:05');
    expect(await desk.list()).toMatchObject([{ minutes: 3, endedBy: 'app' }]);
    await desk.signs(onPage, '10:06');
    expect(await desk.list()).toHaveLength(2);
  });
});
