import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Burst } from '../../../src/editor/time/burst';

const [first, second] = [{ name: 'a' }, { name: 'b' }];
let heard;
let burst;

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  heard = [];
  burst = new Burst({
    onKey: ({ name }, at) => heard.push(`${name} ${at}`),
    onEnd: () => heard.push('ended'),
  });
});
afterEach(() => vi.useRealTimers());

function type(seconds) {
  for (let key = 0; key < seconds * 5; key++) {
    burst.keyAt = Date.now();
    vi.advanceTimersByTime(200);
  }
}

test('long typing is reported now and then, its last key exactly, and no timer stays', () => {
  burst.begin(first);
  type(25);
  vi.advanceTimersByTime(60_000);
  expect(heard).toEqual(['a 9800', 'a 19800', 'a 24800', 'ended']);
  expect([burst.editor, vi.getTimerCount()]).toEqual([undefined, 0]);
});

test('a key that is held back belongs to the editor that it was typed in', () => {
  burst.begin(first);
  type(1);
  burst.begin(second);
  type(1);
  burst.end();
  burst.end();
  expect(heard).toEqual(['a 800', 'ended', 'b 1800', 'ended']);
});
