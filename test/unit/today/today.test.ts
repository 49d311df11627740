import { expect, test, vi } from 'vitest';
import { debriefRows } from '../../../src/editor/lessons/debrief-rows';
import { offerProfile } from '../../../src/editor/profile/offer';
import { createOffers } from '../../../src/editor/shell/today';
import { createTree } from '../../../src/editor/shell/tree';

vi.mock('../../../src/editor/shell/tree', () => ({ createTree: vi.fn(() => ({})) }));

test('a row that hides the welcome brings one for the missing profile', async () => {
  const offers = createOffers({ subscribe: vi.fn(), own: vi.fn() }, vi.fn(), vi.fn());
  const [, , today] = vi.mocked(createTree).mock.lastCall;
  const labels = async () => (await today.load()).map(({ label }) => label);
  const noteProfile = offerProfile(offers);
  noteProfile('absent');
  expect(await labels()).toEqual([]);

  offers.add(10, () => [{ id: 'review', label: 'Review' }]);
  expect(await labels()).toEqual(['Review', 'Set up your profile']);
  noteProfile('present');
  expect(await labels()).toEqual(['Review']);
});

test('sessions that wait for a debrief take one row, however many they are', () => {
  const days = ['2026-03-09', '2026-03-08', '2026-03-07', '2026-03-06'];
  const sittings = days.map((day) => ({ lesson: 'Rust', day, minutes: 12 }));
  expect(debriefRows([])).toEqual([]);
  expect(debriefRows(sittings.slice(0, 1))).toMatchObject([
    { label: 'Debrief a session', description: '2026-03-09 · 12 min · Rust' },
  ]);
  expect(debriefRows(sittings)).toMatchObject([
    {
      label: 'Debrief 4 sessions',
      isFolded: true,
      children: days.map((day) => ({ command: ['etude.debriefSession', { lesson: 'Rust', day }] })),
    },
  ]);
});
