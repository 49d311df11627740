import * as z from 'zod/mini';
import { canCount, GENERAL_TOPIC, IDLE_LIMIT } from '../../core/sessions/rules';
import type { Timer } from '../../core/sessions/timer';
import { defineSetting } from '../../core/settings';

export const statusBarStyle = defineSetting(
  'time.statusBar',
  z.enum(['full', 'icon', 'hidden']),
  'full',
);

/** `waiting`: the session is open, but work in the editor has stopped counting. */
export type Phase = 'none' | 'running' | 'waiting' | 'paused';

export function phaseOf({ session, rules }: Timer, now: number): Phase {
  if (!session) return 'none';
  if (session.paused) return 'paused';
  return canCount(rules, { at: now, place: 'project' }) ? 'running' : 'waiting';
}

/** The instant at which the view will change by time alone, if it ever does. */
export function nextChange({ session, ended, rules }: Timer, now: number): number | undefined {
  if (!session) return ended?.until;
  const { until } = rules.allowance;
  // A line dated years ahead would overflow a timer, which then fires at once.
  return Math.min(until > now ? until : Infinity, session.closesAt, now + IDLE_LIMIT);
}

/** The tooltip is plain text, a paragraph an entry, and is also what a screen reader says. */
export function timerView(timer: Timer, style: 'full' | 'icon', now: number) {
  const { session, ended, rules } = timer;
  const view = (icon: string, words: string, tooltip: string[]) => ({
    text: style === 'full' ? `$(${icon}) ${words}` : `$(${icon})`,
    tooltip,
  });
  if (ended) {
    const time = duration(ended.minutes);
    const tooltip = `Etude: the session ended after ${time}. Click to start another.`;
    return view('check', `${time} · ended`, [tooltip]);
  }
  if (!session) return view('mortar-board', 'Etude', ['Etude: no session. Click to start one.']);
  const isLong = session.minutes >= rules.lengthMinutes;
  const time = duration(session.minutes);
  const tooltip = [
    `Etude: ${time} of active time ${subjectOf(session)}${session.paused ? ', paused' : ''}.`,
    isLong && `That is your session length of ${duration(rules.lengthMinutes)}.`,
    phaseOf(timer, now) === 'waiting' &&
      'Work in the editor counts again when you use an Etude page or choose Keep Going.',
    session.paused ? 'Click to resume or end.' : 'Click to pause or end.',
  ].filter((line) => line !== false);
  if (session.paused) return view('debug-pause', `${time} · paused`, tooltip);
  if (isLong) return view('coffee', `${time} · time for a break?`, tooltip);
  return view('clock', time, tooltip);
}

export function menuEntries(phase: Phase) {
  const start = { label: '$(play) Start Session', command: 'etude.startSession' };
  const pause = { label: '$(debug-pause) Pause Session', command: 'etude.pauseSession' };
  const resume = { label: '$(debug-continue) Resume Session', command: 'etude.resumeSession' };
  const end = { label: '$(check) End Session', command: 'etude.endSession' };
  const keepGoing = {
    ...start,
    label: '$(play) Keep Going',
    description: 'count work in the editor for another session length',
  };
  const entries = {
    none: [start],
    running: [pause, end],
    waiting: [keepGoing, pause, end],
    paused: [resume, end],
  };
  return entries[phase];
}

export function subjectOf({ lesson, topic }: { lesson?: string; topic: string }): string {
  if (lesson !== undefined) return `on ${lesson}`;
  return topic === GENERAL_TOPIC ? 'in this session' : `on ${topic}`;
}

function duration(minutes: number): string {
  if (minutes < 60) return `${minutes}m`;
  return minutes % 60 === 0 ? `${minutes / 60}h` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
