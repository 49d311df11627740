import type { Session } from './describe';

/** What the user knows as one session. Its parts are the sessions filed under its topics. */
export type Sitting<Part extends Session = Session> = Pick<
  Session,
  'key' | 'lesson' | 'day' | 'start' | 'end' | 'minutes' | 'open'
> & {
  /** The one that began it comes first. */
  parts: [Part, ...Part[]];
};

/** In the order of the sessions. */
export function sittingsOf<Part extends Session>(sessions: readonly Part[]): Sitting<Part>[] {
  const groups = new Map<string, [Part, ...Part[]]>();
  for (const session of sessions) {
    const parts = groups.get(session.sitting);
    if (!parts) groups.set(session.sitting, [session]);
    else if (session.key === session.sitting) parts.unshift(session);
    else parts.push(session);
  }
  return [...groups].map(([key, parts]) => {
    const [{ day, start }] = parts;
    const open = parts.some((part) => part.open);
    return {
      key,
      lesson: parts.findLast(({ lesson }) => lesson !== undefined)?.lesson,
      day,
      start,
      end: open ? null : endOf(parts),
      minutes: parts.reduce((sum, { minutes }) => sum + minutes, 0),
      open,
      parts,
    };
  });
}

/** The minutes of each topic, in the order in which they were taken up. */
export function splitOf(parts: readonly { topic: string; minutes: number }[]): [string, number][] {
  const split = new Map<string, number>();
  for (const { topic, minutes } of parts) split.set(topic, (split.get(topic) ?? 0) + minutes);
  return [...split];
}

/** A trim to before a part began leaves that part ending at its own start. */
function endOf(parts: Session[]): string | null {
  const kept = parts.filter(
    ({ start, end, validated }, index) => index === 0 || !validated || end !== start,
  );
  const ends = kept.map(({ end }) => end);
  return ends.sort().at(-1) ?? null;
}
