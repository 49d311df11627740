import { addDays, studyDay } from '../../core/calendar';
import { allItems } from '../../core/cards/library';
import type { Context } from '../../core/context';
import {
  allCommitCounts,
  mistakePatterns,
  patternsHash,
  saveCommitCounts,
  type CommitDay,
} from '../../core/insights/commit-counts';
import { DAYS_BEFORE, metCards, type MetCard } from '../../core/insights/met-cards';
import { groupBy } from '../../core/insights/range';
import { isSameProject, projectOf } from '../../core/projects/identity';
import { counted } from '../../formats/words/counted';
import { shortHash } from '../../formats/words/slug';
import { createMatcher } from '../../library/triggers';
import type { Project } from '../git';
import type { Host } from '../host';
import type { Control } from '../task';
import { authorFilter, isBy, listCommits, openProjects, userOf } from './commit-list';
import { countDay } from './count-day';

export interface CommitProgress {
  project: string;
  done: number;
  total: number;
}

const MOST_COMMITS = 1000;

/**
 * Counts changed lines and mistakes in the user's own commits, for "Did it stick?". It gives a
 * sentence on whatever it could not read. A new run takes over from one that is under way.
 */
export function countCommits(host: Host, control: Control): Promise<string[]> {
  const running = host.shared(createRunning);
  running.controller.abort();
  running.controller = new AbortController();
  const signal = AbortSignal.any([control.signal, running.controller.signal]);
  const result = running.turn.then(async () => {
    const notes: string[] = [];
    const met = host.read(metCards).filter(({ patterns }) => patterns !== undefined);
    if (met.length === 0) return notes;
    for (const project of await openProjects(host)) {
      notes.push(...(await countProject(host, project, met, { ...control, signal })));
    }
    return notes;
  });
  running.turn = result.catch(() => undefined);
  return result;
}

async function countProject(host: Host, project: Project, met: MetCard[], control: Control) {
  const name = project.project;
  const user = await userOf(project);
  if (user.name + user.email === '') {
    return [`Git has no user.name or user.email in ${name}, so no commit there is known as yours.`];
  }
  const [firstMet = ''] = met.map(({ taught }) => taught).sort();
  const fromDay = addDays(firstMet, -DAYS_BEFORE);
  // A first commit brings in earlier work, and at a shallow clone's edge every line looks new.
  const since = Date.parse(addDays(fromDay, -1)) / 1000;
  const filter = ['--min-parents=1', `--max-age=${since}`, ...authorFilter(user)];
  const listed = (await listCommits(project, filter)).filter((commit) => isBy(user, commit));
  const byDay = host.read((context) =>
    groupBy(listed, ({ instant }) => studyDay(context, instant)),
  );
  const days = [...byDay]
    .filter(([day]) => day >= fromDay)
    .map(([day, commits]) => ({
      day,
      commits,
      hash: shortHash(commits.map(({ id }) => id).join()),
    }));

  const saved = host.read(allCommitCounts).find((each) => isSameProject(each, project));
  const isCurrent = met.every(({ card, patterns }) => saved?.cards[card] === patterns);
  const known = new Map(isCurrent ? saved?.days.map((each) => [each.hash, each]) : []);
  const kept = days.flatMap(({ hash }) => known.get(hash) ?? []);
  const missing = days.filter(({ hash }) => !known.has(hash));
  let seen = 0;
  const wanted = days.filter(
    ({ commits }) => (seen += commits.length) - commits.length < MOST_COMMITS,
  );
  const unread = missing.filter((day) => wanted.includes(day));
  const notes: string[] = [];
  if (days.length === 0) {
    notes.push(
      `${name} has no commit by ${user.email || user.name} on this branch since ${fromDay}.`,
    );
  }
  if (missing.length > unread.length) {
    notes.push(`In ${name}, only your newest ${counted(MOST_COMMITS, 'commit')} are read.`);
  }
  if (unread.length === 0 && kept.length === (saved?.days.length ?? 0)) return notes;

  // Every card is looked for, so that the next one that the user meets has its "before" at once.
  const cards = host.read(patternedCards);
  const matcher = createMatcher(cards);
  const total = unread.reduce((sum, { commits }) => sum + commits.length, 0);
  const progress: CommitProgress = { project: name, done: 0, total };
  const onCommit = () => control.progress({ ...progress, done: progress.done++ });
  const fresh: CommitDay[] = [];
  try {
    for (const { commits, ...day } of unread) {
      const reading = { host, project, matcher, signal: control.signal, onCommit };
      const languages = await countDay(reading, commits);
      if (languages) fresh.push({ ...day, languages });
    }
  } finally {
    matcher.dispose();
    // Even after Cancel, the finished days are saved. Days kept from an earlier run were counted
    // with that run's patterns, so a card whose patterns have changed since is not listed.
    const hashes = cards
      .map((card) => [card.id, patternsHash(card) ?? ''] as const)
      .filter(([id, hash]) => kept.length === 0 || saved?.cards[id] === hash);
    const counts = { ...projectOf(project), cards: Object.fromEntries(hashes) };
    await host.write((context) =>
      saveCommitCounts(context, { ...counts, days: [...kept, ...fresh] }),
    );
  }
  const lost = unread.length - fresh.length;
  if (lost > 0) {
    notes.push(`The clone of ${name} lacks what you committed on ${counted(lost, 'day')}.`);
  }
  return notes;
}

function patternedCards(context: Context) {
  return allItems(context)
    .flatMap(({ item }) =>
      item.kind === 'card' ? { id: item.id, triggers: mistakePatterns(item) } : [],
    )
    .filter(({ triggers }) => triggers.length > 0);
}

function createRunning(): { controller: AbortController; turn: Promise<unknown> } {
  return { controller: new AbortController(), turn: Promise.resolve() };
}
