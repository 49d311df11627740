import { MINUTE } from '../minute';
import type { Context } from '../context';
import { withLedger } from './closing';
import { describe } from './describe';
import { recordsOf } from './files';
import { isOpenAt, lastSeen, openLedger, type Filed, type Ledger } from './progress';
import { IDLE_LIMIT, type Rules } from './rules';
import { readStudy, rulesOf } from './study';
import { lastMark, type Mark } from './timeline';

/** What a window needs to draw the timer and to sort signs, with no further call. */
export interface Timer {
  rules: Rules;
  projectPath?: string;
  session?: {
    topic: string;
    id: string;
    lesson?: string;
    minutes: number;
    paused: boolean;
    /** When it closes if nothing more happens. */
    closesAt: number;
  };
}

export function readTimer(context: Context): Timer {
  const ledger = openLedger(context);
  const study = readStudy(context);
  const timer = { rules: rulesOf(ledger, study), projectPath: study.lesson?.projectPath };
  const current = currentSession(ledger);
  if (!current) return timer;
  const { topic, id, lesson, minutes } = describe(ledger, current, [current.record]).session;
  const closesAt = lastSeen(ledger, current).instant + IDLE_LIMIT;
  return { ...timer, session: { topic, id, lesson, minutes, paused: isPaused(ledger), closesAt } };
}

/** A pause lasts until the user resumes or the session closes as idle. */
export function pauseSession(context: Context): void {
  withLedger(context, (ledger) => {
    const { tracking, now } = ledger;
    const current = currentSession(ledger);
    if (!current || isPaused(ledger)) return;
    if (current.mark) tracking.marks.push({ ...current.mark, at: now });
    tracking.pauses.push([now, now + IDLE_LIMIT]);
    tracking.allowance.until = Math.min(tracking.allowance.until, now);
  });
}

export function resumeSession(context: Context): void {
  withLedger(context, (ledger) => {
    const { tracking, now } = ledger;
    const current = currentSession(ledger);
    if (!current || !isPaused(ledger)) return;
    for (const pause of tracking.pauses) pause[1] = Math.min(pause[1], now);
    if (current.mark) tracking.marks.push({ ...current.mark, at: now });
    tracking.allowance.until = now + readStudy(context).lengthMinutes * MINUTE;
  });
}

/** Of the open sessions that the editor is timing, the one with the latest sign. */
function currentSession(ledger: Ledger): (Filed & { mark?: Mark }) | undefined {
  const open = ledger.tracking.sessions.flatMap(({ topic, id, key }) => {
    const records = recordsOf(ledger.context, topic);
    const record = records.findLast((each) => each.id === id);
    if (!record || !isOpenAt(ledger, { topic, record }, records, ledger.now)) return [];
    return [{ topic, record, mark: lastMark(ledger.tracking, key) }];
  });
  return open.sort((a, b) => (a.mark?.at ?? 0) - (b.mark?.at ?? 0)).at(-1);
}

function isPaused({ tracking, now }: Ledger): boolean {
  return tracking.pauses.some(([from, to]) => from <= now && now < to);
}
