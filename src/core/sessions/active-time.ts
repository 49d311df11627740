import { byDay } from '../calendar';
import type { Context } from '../context';
import { remembered } from '../figures';
import { MINUTE } from '../minute';
import type { Share, TimedSession } from './describe';
import { liveSessions, readSettled, timedKeys } from './list';
import { instantsIn, wallMillis, type InstantOf } from './moments';

export interface ActiveTime {
  day: string;
  topic: string;
  kind: string;
  /** Whole minutes, so that any sum of rows agrees with any other way of adding them up. */
  minutes: number;
}

interface Claim {
  slice: Share;
  owner: TimedSession;
}

/** By day. Each moment counts once, however many sessions overlap. Callers must not change rows. */
export function activeTime(context: Context): ActiveTime[] {
  const timed = timedKeys(context);
  const live = liveSessions(context, timed);
  const days = new Set(live.flatMap(({ slices }) => slices.map(({ day }) => day)));
  const all = [...readSettled(context, timed), ...live];
  const fresh = rowsOf(context, all, (day) => days.has(day));
  return [...settledTime(context, timed).filter(({ day }) => !days.has(day)), ...fresh].sort(byDay);
}

const settledTime = remembered('settled time', (context, timed: string[]) =>
  rowsOf(context, readSettled(context, timed), () => true),
);

function rowsOf(context: Context, sessions: TimedSession[], isWanted: (day: string) => boolean) {
  const instantOf = instantsIn(context.zone);
  const days = new Map<string, Claim[]>();
  for (const owner of sessions.filter(({ record }) => !record.discarded)) {
    for (const slice of owner.slices.filter(({ day }) => isWanted(day))) {
      const claims = days.get(slice.day) ?? [];
      claims.push({ slice, owner });
      days.set(slice.day, claims);
    }
  }
  return [...days.values()].flatMap((claims) => share(claims, instantOf)).sort(byDay);
}

/**
 * Shares out one day. Where claims overlap, the one that began last has the moment. Times that
 * came round twice, as the clock was set back, were not the same moments.
 */
function share(claims: Claim[], instantOf: InstantOf): ActiveTime[] {
  const rows = new Map<string, ActiveTime>();
  const add = ({ day, topic, kind }: Omit<ActiveTime, 'minutes'>, minutes: number) => {
    const row = rows.get(`${topic}/${kind}`) ?? { day, topic, kind, minutes: 0 };
    row.minutes += minutes;
    rows.set(`${topic}/${kind}`, row);
  };
  // What earlier claims may still take lies before, between or after these, the earliest last.
  const taken: { from: number; to: number }[] = [];
  for (const claim of latestFirst(claims, instantOf)) {
    const { from, to, minutes } = claim;
    if (claim.isAfterSetBack || from === to) {
      add(claim, minutes);
      continue;
    }
    let free = to - from;
    let end = to;
    for (let next = taken.at(-1); next && next.from < to; next = taken.at(-1)) {
      free -= Math.min(next.to, to) - next.from;
      end = Math.max(end, next.to);
      taken.pop();
    }
    taken.push({ from, to: end });
    add(claim, (minutes * free) / (to - from));
  }
  return rounded([...rows.values()]);
}

/**
 * Other tools give no offset. On a day when Etude recorded one, their sessions take it too, so
 * that what overlaps does not depend on where the user is now.
 */
function latestFirst(claims: Claim[], instantOf: InstantOf) {
  const offset = claims.find(({ owner }) => owner.record.start.offset !== undefined)?.owner.record
    .start.offset;
  return claims
    .map(({ slice, owner: { record, session } }) => {
      const shift =
        offset === undefined || record.start.offset !== undefined
          ? 0
          : wallMillis(record.start.at) - offset * MINUTE - instantOf(record.start);
      const { isAfterSetBack } = record;
      const [from, to] = [slice.from + shift, slice.to + shift];
      return { ...slice, topic: session.topic, isAfterSetBack, from, to };
    })
    .sort((a, b) => b.from - a.from || a.to - b.to || a.topic.localeCompare(b.topic));
}

/** An overlap leaves fractions. Rounding the running total keeps the day's sum. */
function rounded(rows: ActiveTime[]): ActiveTime[] {
  let total = 0;
  return rows.reverse().flatMap((row) => {
    const minutes = Math.round(total + row.minutes) - Math.round(total);
    total += row.minutes;
    return minutes > 0 ? [{ ...row, minutes }] : [];
  });
}
