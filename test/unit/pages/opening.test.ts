import { expect, onTestFinished, test, vi } from 'vitest';
import { openingAnswers } from '../../../src/editor/shell/page-opening';

const replies = {
  quick: (input) => Promise.resolve(`quick ${input.period}`),
  failing: () => Promise.reject(new Error('No.')),
  slow: () => new Promise((resolve) => setTimeout(resolve, 5000, 'slow')),
};

function answersTo(...names) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const page = { opening: ({ drafts }) => names.map((name) => ({ name, input: drafts })) };
  return openingAnswers((name, input) => replies[name](input), page, { drafts: { period: '1w' } });
}

test('a page is written as soon as its calls have ended, without those that failed', async () => {
  expect(await answersTo('failing', 'quick')).toEqual([
    { name: 'quick', input: { period: '1w' }, value: 'quick 1w' },
  ]);
});

test('a slow call does not hold the page back', async () => {
  const answers = answersTo('quick', 'slow');
  await vi.runAllTimersAsync();
  expect(await answers).toMatchObject([{ name: 'quick' }]);
});
