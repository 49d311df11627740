import type { Strength, Struggle } from '../../formats/reports/insights';
import { slugOf } from '../../formats/words/slug';
import { addDays, byDay, studyDay } from '../calendar';
import type { Context } from '../context';
import { stored } from '../figures';
import { folderOf, lessonKind, logKind } from '../lessons/records';
import { listChecks, type Check } from './checks';
import { groupBy } from './range';
import { recalledDays, reviewables } from './reviewed';
import { readTopics, type Topics } from './topics';
import { Wordings } from './wording';
import { findWritten } from './written';

/** One place where a log, a lesson or a failed check names a struggle. */
interface Mention {
  text: string;
  day: string;
  topic: string;
  file: string;
  /** Empty for a failed check, which belongs to whichever session was held that day. */
  session: string;
}

interface RecurringStruggle extends Struggle {
  isPointedOut: boolean;
  isCrossTopic: boolean;
  mentions: Mention[];
}

interface Theme {
  name: string;
  /** What insights.md says of it. */
  struggle?: Struggle;
  strength?: Strength;
  mentions: Mention[];
  unaidedDays: Set<string>;
}

export const RECENT_DAYS = 30;
const POINTED_OUT_SESSIONS = 3;
const CONFIRMING_SESSIONS = 2;
const LONGEST_NAME = 200;
const SAYS_UNAIDED = /\b(?:unaided|without (?:help|hints?)|on my own|by myself)\b/i;

/** What insights.md says, brought up to date by the lessons, recent logs and checked results. */
export const readThemes = stored('themes', (context) => {
  const topics = readTopics(context);
  const checks = listChecks(context);
  const today = studyDay(context);
  const fromDay = addDays(today, -RECENT_DAYS);
  const written = findWritten(context);
  const themes: Theme[] = [];
  const wordings = new Wordings<Theme>();
  function add(name: string, said?: Pick<Theme, 'struggle' | 'strength'>): Theme {
    const theme = { name, ...said, mentions: [], unaidedDays: new Set<string>() };
    themes.push(theme);
    wordings.add(name, theme);
    return theme;
  }

  for (const struggle of written?.struggles ?? []) add(struggle.theme, { struggle });
  for (const strength of written?.strengths ?? []) add(strength.theme, { strength });
  for (const mention of readMentions(context, topics, checks, fromDay)) {
    (wordings.find(mention.text) ?? add(mention.text)).mentions.push(mention);
  }
  const unaided = checks.filter(({ outcome }) => outcome === 'unaided');
  const successes = [...unaided, ...saidUnaided(context, fromDay)];
  for (const [title, days] of groupBy(successes, ({ title }) => title)) {
    const theme = wordings.find(title);
    for (const { day } of days) theme?.unaidedDays.add(day);
  }
  addRecalledDays(context, wordings);

  const judged = themes.map((theme) => judge(theme, written?.updated ?? today));
  return {
    struggles: judged.filter((each) => 'mentions' in each),
    strengths: judged.filter((each) => !('mentions' in each)),
  };
});

/** Recalling a card in Review counts as an unaided day for the theme that is worded like it. */
function addRecalledDays(context: Context, wordings: Wordings<Theme>): void {
  const themes = new Map<string, Theme>();
  for (const { id, title } of reviewables(context).values()) {
    const theme = wordings.find(title);
    if (theme) themes.set(id, theme);
  }
  if (themes.size === 0) return;
  for (const [card, days] of recalledDays(context)) {
    const theme = themes.get(card);
    if (theme) for (const day of days) theme.unaidedDays.add(day);
  }
}

/** A strength stays one until a struggle comes after it was written. */
function judge(theme: Theme, writtenOn: string): RecurringStruggle | Strength {
  const { name, strength, mentions, unaidedDays } = theme;
  const old = theme.struggle ?? { sessions: 0, topics: 0, lastSeen: '' };
  const lastSeen = [old.lastSeen, mentions.at(-1)?.day ?? ''].sort()[1] ?? '';
  const confirmed = [...unaidedDays].filter((day) => day > (lastSeen || writtenOn)).length;
  if (confirmed >= CONFIRMING_SESSIONS || (strength && lastSeen < writtenOn)) {
    return { theme: name, sessions: Math.max(confirmed, strength?.sessions ?? 0) };
  }
  // The written count may include sessions that can no longer be seen, so it only grows.
  const since = mentions.filter(({ day }) => old.lastSeen !== '' && day > old.lastSeen);
  const sessions = Math.max(countSessions(mentions), old.sessions + countSessions(since));
  const topics = Math.max(new Set(mentions.map(({ topic }) => topic)).size, old.topics);
  const marks = { isPointedOut: sessions >= POINTED_OUT_SESSIONS, isCrossTopic: topics > 1 };
  return { theme: name, sessions, topics, lastSeen, ...marks, mentions };
}

function countSessions(mentions: Mention[]): number {
  return [...groupBy(mentions, ({ day }) => day).values()]
    .map((day) => new Set(day.map(({ session }) => session).filter(Boolean)).size)
    .reduce((sum, sessions) => sum + Math.max(sessions, 1), 0);
}

/** Oldest first. A lesson's Session Log repeats its logs, so it speaks only for days without one. */
function readMentions(context: Context, topics: Topics, checks: Check[], fromDay: string) {
  const logs = context.documents.records(logKind, { fromDay });
  const logged = new Set(logs.map(({ value }) => `${value.date} ${slugOf(value.lesson)}`));
  const inLogs = logs.flatMap(({ path: file, value }) =>
    value.struggledWith.map((text) => {
      return { text, day: value.date, topic: topics.ofLog(value), file, session: file };
    }),
  );
  const inLessons = context.documents.records(lessonKind).flatMap(({ path: file, value }) => {
    const [slug, topic] = [slugOf(value.title), folderOf(value)];
    return value.sessionLog
      .filter(({ date }) => !logged.has(`${date} ${slug}`))
      .flatMap(({ struggled, date: day, number }) =>
        struggled.split(/; /).map((text) => ({ text, day, topic, file, session: slug + number })),
      );
  });
  const failed = checks.flatMap(({ title: text, day, topic, file, outcome }) =>
    file && outcome === 'failed' && day >= fromDay ? { text, day, topic, file, session: '' } : [],
  );
  return [...inLessons, ...inLogs, ...failed]
    .map((mention): Mention => ({ ...mention, text: headline(mention.text) }))
    .filter(({ text }) => text !== '')
    .sort(byDay);
}

/** For subjects that Etude cannot check, the user's own word counts. */
function saidUnaided(context: Context, fromDay: string) {
  return context.documents
    .records(logKind, { fromDay })
    .flatMap(({ value }) =>
      [...value.workedOn, ...value.keyLearnings]
        .filter((title) => SAYS_UNAIDED.test(title) && !/\b(?:not|cannot)\b|n['’]t/i.test(title))
        .map((title) => ({ title, day: value.date })),
    );
}

/** The first line of an entry, short enough to be a name. */
export function headline(entry: string): string {
  const [line = ''] = entry.trim().split('\n');
  return [...line].slice(0, LONGEST_NAME).join('').trim();
}
