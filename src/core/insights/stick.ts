import { addDays, byDay, daysBetween, studyDay } from '../calendar';
import { triggerHistory, type TriggerDay } from '../coach/history';
import type { Context } from '../context';
import { stored } from '../figures';
import { allCommitCounts } from './commit-counts';
import { DAYS_BEFORE, metCards, type MetCard } from './met-cards';
import { groupBy } from './range';
import { compare, isBaseline, VERDICTS, type Side, type Unit } from './stick-verdict';

export type Stick = ReturnType<typeof listSticks>[number];

/** One day of work in which the card's pattern or error could have appeared. */
interface Exposure {
  day: string;
  hits: number;
  exposure: number;
}

const MARKS_A_SIDE = 13;

/** Before and after, for each card on a mistake that the user has met. Those that say most come first. */
export const listSticks = stored('sticks', (context) => {
  const today = studyDay(context);
  return measureCards(context)
    .map(({ before, after, setAside, ...card }) => {
      const sides = { before: sideOf(before, card.unit), after: sideOf(after, card.unit) };
      const step = Math.max(Math.ceil(daysBetween(card.taught, today) / MARKS_A_SIDE), 7);
      const marks = {
        before: marksOf(before, addDays(card.taught, -DAYS_BEFORE), DAYS_BEFORE / MARKS_A_SIDE),
        after: marksOf(after, addDays(card.taught, 1), step),
      };
      const verdict = compare(sides.before, sides.after, card.unit);
      return { ...card, ...sides, ...verdict, marks, setAside: sideOf(setAside, card.unit).hits };
    })
    .sort(
      (a, b) =>
        VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
        b.before.hits - a.before.hits ||
        b.taught.localeCompare(a.taught),
    );
});

/**
 * Both sides of a card come from one source, so nothing is counted twice. Mixing them would also
 * mislead: the editor sees every save, and a commit only the mistakes that were left in.
 */
export function measureCards(context: Context) {
  const watched = triggerHistory(context);
  const projects = allCommitCounts(context);
  return metCards(context).map((met) => {
    const { card, title, topic, taught, patterns } = met;
    const inEditor = measure(met, watched, met.isInTerminal ? 'days' : 'lines');
    const committed = projects
      .filter(({ cards }) => patterns !== undefined && cards[card] === patterns)
      .flatMap(({ days }) => days)
      .flatMap(({ day, languages }) => languages.map((counts) => ({ day, ...counts })));
    const inCommits = measure(met, committed, 'lines');
    return { card, title, topic, taught, ...betterOf(inEditor, inCommits) };
  });
}

type Measured = ReturnType<typeof measure>;

/** Chooses the source by the time before the card alone, so that it cannot favour a result. */
function betterOf(inEditor: Measured, inCommits: Measured) {
  const worthOf = ({ before, unit }: Measured) =>
    isBaseline(sideOf(before, unit), unit) ? Infinity : before.length;
  return worthOf(inCommits) > worthOf(inEditor)
    ? { ...inCommits, source: 'commits' as const }
    : { ...inEditor, source: 'editor' as const };
}

/**
 * A card is often met because of a hit, so that hit would make every card look like a cure. The day
 * of the last hit up to the card is set aside, and so is the card's own day, which is both sides.
 */
function measure({ card, taught, languages }: MetCard, history: TriggerDay[], unit: Unit) {
  const fromDay = addDays(taught, -DAYS_BEFORE);
  const isMeasured = ({ day, language }: TriggerDay) =>
    day >= fromDay && (unit === 'days' || languages.length === 0 || languages.includes(language));
  const days = [...groupBy(history.filter(isMeasured), ({ day }) => day)]
    .map(([day, rows]) => ({
      day,
      hits: rows.reduce((sum, { hits }) => sum + (hits[card] ?? 0), 0),
      exposure: unit === 'days' ? 1 : rows.reduce((sum, { lines }) => sum + lines, 0),
    }))
    .sort(byDay);
  const prompted = days.findLast(({ day, hits }) => day <= taught && hits > 0)?.day;
  return {
    unit,
    before: days.filter(({ day }) => day < taught && day !== prompted),
    after: days.filter(({ day }) => day > taught),
    setAside: days.filter(({ day }) => day === taught || day === prompted),
  };
}

function sideOf(days: Exposure[], unit: Unit): Side {
  const hits = days.reduce((sum, day) => sum + day.hits, 0);
  const exposure = days.reduce((sum, day) => sum + day.exposure, 0);
  const rate = exposure === 0 ? null : (hits * (unit === 'lines' ? 1000 : 1)) / exposure;
  return { hits, exposure, rate, hitDays: days.filter((day) => day.hits > 0).length };
}

/** Hits for each unit of work, in equal steps of time. Null where there was no work. */
function marksOf(days: Exposure[], fromDay: string, step: number): (number | null)[] {
  return Array.from({ length: MARKS_A_SIDE }, (_, index) => {
    const [first, next] = [addDays(fromDay, index * step), addDays(fromDay, (index + 1) * step)];
    const inStep = days.filter(({ day }) => first <= day && day < next);
    return sideOf(inStep, 'days').rate;
  });
}
