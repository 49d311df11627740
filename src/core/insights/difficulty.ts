import * as z from 'zod';
import { DIFFICULTIES, type Difficulty, type Trend } from '../../formats/reports/insights';
import { slugOf } from '../../formats/words/slug';
import { addDays, studyDay } from '../calendar';
import type { Context } from '../context';
import { defineEvent, readEvents, recordEvent } from '../events';
import { listChecks, type Check } from './checks';
import { listGaps, overlaps } from './gaps';
import { difficultyAt, findWritten, levelFor } from './written';

/** The subject is the gap's slug. Checks before the day `since` have been counted already. */
export const difficultySet = defineEvent(
  'difficulty.set',
  z.object({ difficulty: z.enum(DIFFICULTIES), since: z.string() }),
);

const LEAST_CHECKS = 3;
const MOST_CHECKS = 5;
const RAISING_SHARE = 0.8;

/** Moves each gap a step at most, by the checks since it last moved or someone else set it. */
export function followResults(context: Context): Trend[] {
  const checks = listChecks(context);
  const today = studyDay(context);
  const { trends = [], updated = today } = findWritten(context) ?? {};
  const followed = [...trends];
  for (const { gap, topics } of listGaps(context)) {
    const subject = slugOf(gap);
    const own = checks.filter(({ topic }) => topics.includes(topic) || overlaps(topic, subject));
    const index = trends.findIndex((trend) => slugOf(trend.gap) === subject);
    const written = trends[index];
    if (!written && own.length === 0 && topics.length === 0) continue;

    const last = readEvents(context, difficultySet, { subject }).at(-1);
    const old = written?.difficulty ?? last?.difficulty ?? difficultyAt(levelFor(context, gap));
    const from = last?.difficulty === old ? last.since : written ? updated : '';
    const difficulty = stepped(old, own.filter(({ day }) => day >= from).slice(-MOST_CHECKS));
    const since = difficulty === old ? from : addDays(today, 1);
    if (difficulty !== last?.difficulty || since !== last.since) {
      recordEvent(context, difficultySet, { subject, difficulty, since });
    }
    followed[written ? index : followed.length] = { gap: written?.gap ?? gap, difficulty };
  }
  return followed;
}

function stepped(difficulty: Difficulty, checks: Check[]): Difficulty {
  if (checks.length < LEAST_CHECKS) return difficulty;
  const shareOf = (wanted: Check['outcome']) =>
    checks.filter(({ outcome }) => outcome === wanted).length / checks.length;
  const step = shareOf('unaided') >= RAISING_SHARE ? 1 : shareOf('failed') > 0.5 ? -1 : 0;
  return DIFFICULTIES[DIFFICULTIES.indexOf(difficulty) + step] ?? difficulty;
}
