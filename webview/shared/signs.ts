import type { Study } from '../../src/calls/protocol';
import { send } from './host';

const LEAST_GAP = 2000;

let study: Study | undefined;
/** An event's `timeStamp`, which unlike the system clock is never set back. */
let lastSent = -Infinity;

export function setStudy(next: Study | undefined): void {
  study = next;
  lastSent = -Infinity;
}

/** The editor cannot see into a page, so the page says when a person is using it. */
export function reportSigns(): void {
  const report = ({ isTrusted, timeStamp }: Event) => {
    if (!isTrusted || timeStamp - lastSent < LEAST_GAP) return;
    lastSent = timeStamp;
    send({ type: 'sign', study });
  };
  for (const type of ['keydown', 'pointerdown', 'wheel', 'touchmove']) {
    window.addEventListener(type, report, { capture: true, passive: true });
  }
}
