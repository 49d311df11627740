import { counted } from '../../formats/words/counted';
import { durationText } from '../../formats/words/duration';
import { BEGINNING, type Period } from '../../formats/reports/period';
import { writeReport } from '../../formats/reports/report';
import { removeSecrets } from '../../formats/secrets';
import { freeName } from '../../formats/words/slug';
import type { Context } from '../context';
import { activeLesson, closedLessons, logKind } from '../lessons/records';
import { readFigures } from './figures';
import { rangeOf, type Range } from './range';
import { reportSections } from './report-lines';

const SUGGESTED_MONTHS = [1, 3, 6, 12, 24, 60, 120, 1200];

/** With nothing in range no file is written, and `suggestion` is a period that has something. */
export function generateReport(context: Context, { period }: { period: Period }) {
  const figures = readFigures(context, { period });
  const { fromDay, toDay, sessions, minutes, recall, results } = figures;
  const { lessons, keyLearnings } = workIn(context, figures);
  const totals = { period: period.name, fromDay, toDay, sessions, minutes };
  const closed = lessons.filter(({ status }) => status !== 'in_progress');
  const answers = recall.asked + figures.ownCode.first.asked + results.length;
  if (sessions + minutes + answers + closed.length === 0) {
    return { ...totals, file: null, ...suggest(context, period, figures.lastStudied) };
  }

  const text = writeReport(fromDay, toDay, reportSections(context, figures, lessons, keyLearnings));
  const isTaken = (name: string) => context.documents.read(`${name}.md`) !== undefined;
  const file = `${freeName(`reports/${toDay}-${period.name}`, isTaken)}.md`;
  context.documents.write(file, removeSecrets(text));
  const message = `${counted(sessions, 'session')} and ${durationText(minutes)} ${daysText(figures)}.`;
  return { ...totals, file, suggestion: null, message };
}

/** The newest first, since a name begins with its day. */
export function listReports(context: Context): string[] {
  return context.documents
    .list('reports/')
    .filter((path) => /\.md$/i.test(path))
    .reverse();
}

function daysText({ fromDay, toDay }: Range): string {
  return `${fromDay === BEGINNING ? 'up' : `from ${fromDay}`} to ${toDay}`;
}

/** The lessons that were worked on or closed in the range, and what their notes say was learned. */
function workIn(context: Context, { fromDay, toDay }: Range) {
  const isIn = (day = '') => fromDay <= day && day <= toDay;
  const logs = context.documents.records(logKind, { fromDay, toDay }).map(({ value }) => value);
  const closed = closedLessons(context)
    .map(({ value }) => value)
    .filter(({ closed, sessionLog }) => isIn(closed) || sessionLog.some(({ date }) => isIn(date)));
  const lessons = [activeLesson(context) ?? [], closed].flat();
  const learnings = [...logs, ...closed].flatMap(({ keyLearnings }) => keyLearnings);
  return { lessons, keyLearnings: [...new Set(learnings)] };
}

function suggest(context: Context, period: Period, lastStudied: string | null) {
  if (!('unit' in period)) {
    const message = `Nothing was recorded ${daysText(rangeOf(context, period))}.`;
    return { suggestion: null, message };
  }
  const empty = `Nothing was recorded in the last ${counted(period.count, period.unit.slice(0, -1))}`;
  const reaches = (count: number) =>
    lastStudied !== null && rangeOf(context, { count, unit: 'months' }).fromDay <= lastStudied;
  const months = SUGGESTED_MONTHS.find(reaches);
  if (months === undefined) {
    const advice = 'A longer period, such as 3m, has no session either. Start a lesson first.';
    return { suggestion: null, message: `${empty}. ${advice}` };
  }
  const suggestion = `${months}m`;
  return {
    suggestion,
    message: `${empty}. Your last session was on ${lastStudied}, so try ${suggestion}.`,
  };
}
