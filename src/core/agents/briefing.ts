import { shorten } from '../../formats/words/shorten';
import { rateLimit } from '../coach/limit';
import { listMutes } from '../coach/mutes';
import { notebookOf } from '../coach/notebook';
import { listTaught } from '../coach/records';
import type { Context } from '../context';
import { activeLesson } from '../lessons/records';
import { findProfile } from '../profile';
import { dueCount } from '../review';
import { listEstimates } from '../topics/confidence';
import { knowledgeOf } from '../topics/knowledge';
import { listRequests } from '../tutor/requests';

/** Bytes for each list. They follow tokens better than characters do, in any script. */
const ROOM = { map: 2100, topics: 260, titles: 260, notebook: 260, profile: 110, other: 160 };
const LONGEST_ENTRY = 80;

/** All that an agent needs before it teaches. Its size is bounded, however much is stored. */
export function readBriefing(context: Context, stack: string[]) {
  const profile = findProfile(context);
  const lesson = activeLesson(context);
  const taught = listTaught(context);
  const taughtTopics = [...new Set(taught.map(({ topic }) => topic))];
  const notebook = Object.entries(notebookOf(context));
  const estimates = listEstimates(context).map(({ id, confidence }) => `${id}:${confidence}`);
  const muted = listMutes(context).topics.map(({ subject }) => subject);
  const titles = taught.map(({ title }) => title);
  const next = lesson?.milestones.find(({ done }) => !done);
  return {
    setUp: { profile: profile !== undefined, map: knowledgeOf(context).topics.length > 0 },
    stack: fit(stack, ROOM.other).join(' '),
    profile: profile
      ? {
          name: shorten(profile.name, 30),
          role: shorten(profile.role, 40),
          style: profile.learningStyle,
          strengths: fit(profile.strengths, ROOM.profile),
          gaps: fit(profile.gaps, ROOM.profile),
          goals: fit(profile.goals, ROOM.profile),
        }
      : null,
    ...mapOf(context, [...stack, ...taughtTopics]),
    estimated: fit(estimates, ROOM.other).join(' '),
    rateLimit: rateLimit(context),
    muted: fit(muted, ROOM.other).join(' '),
    taught: {
      cards: taught.length,
      topics: fit(taughtTopics, ROOM.topics).join(' '),
      latest: fit(titles, ROOM.titles),
    },
    notebook: Object.fromEntries(
      notebook.map(([section, entries]) => [section, fit(entries.toReversed(), ROOM.notebook)]),
    ),
    lesson: lesson
      ? {
          title: shorten(lesson.title, LONGEST_ENTRY),
          done: lesson.milestones.filter(({ done }) => done).length,
          total: lesson.milestones.length,
          next: next && shorten(next.title, LONGEST_ENTRY),
        }
      : null,
    questionsDue: dueCount(context),
    tutorRequests: listRequests(context).filter(({ outcome }) => !outcome).length,
  };
}

/** When the map does not fit, the `wanted` topics are the ones that stay. */
function mapOf(context: Context, wanted: string[]) {
  const { topics } = knowledgeOf(context);
  const confidences = new Map(topics.map(({ id, confidence }) => [id, confidence]));
  const ordered = new Set([...wanted.filter((id) => confidences.has(id)), ...confidences.keys()]);
  const topicsByConfidence: Record<number, string> = {};
  let shown = 0;
  for (const id of fit([...ordered], ROOM.map)) {
    const confidence = confidences.get(id);
    if (confidence === undefined) continue;
    topicsByConfidence[confidence] = `${topicsByConfidence[confidence] ?? ''} ${id}`.trim();
    shown++;
  }
  return { topicsByConfidence, topicsLeftOut: topics.length - shown };
}

/** The first entries that fit, and then how many did not. */
function fit(entries: readonly string[], room: number): string[] {
  const encoder = new TextEncoder();
  const kept: string[] = [];
  let used = 0;
  for (const entry of entries) {
    const short = shorten(entry, LONGEST_ENTRY);
    used += encoder.encode(short).length + 1;
    if (used > room) return [...kept, `+${entries.length - kept.length} more`];
    kept.push(short);
  }
  return kept;
}
