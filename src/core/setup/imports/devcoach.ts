import {
  DEVCOACH_FILES,
  type DevcoachKnowledge,
  type DevcoachLesson,
  type DevcoachSettings,
  type Fields,
} from '../../../formats/exchange/devcoach';
import type { Knowledge } from '../../../formats/learner/knowledge';
import { shortHash, topicIdOf } from '../../../formats/words/slug';
import { removeSecretsFromAll } from '../../../formats/secrets';
import { notebookText } from '../../coach/notebook';
import { importLimits, listTaught, rateLimit } from '../../coach/taught';
import type { Context } from '../../context';
import { knowledgeOf } from '../../topics/knowledge';
import { jsonText, keepFile, keepKeys, keptFiles, keptKeys, type KeptFile } from './devcoach-kept';
import { importLesson, lessonIdOf, lessonOf } from './devcoach-lessons';
import { mergeKnowledge, mergeNotebook } from './shared-files';

export interface DevcoachBackup {
  settings?: DevcoachSettings;
  knowledge?: DevcoachKnowledge;
  lessons?: DevcoachLesson[];
  notebook?: string;
  others: KeptFile[];
}

/** For each thing in the backup, whether it was added. What Etude already has stays as it is. */
export function importBackup(context: Context, backup: DevcoachBackup) {
  const { settings, knowledge, lessons = [], notebook } = backup;
  const names = knowledge?.topics.map(({ topic }) => topic) ?? [];
  const ids = topicIdsOf(context, names);
  const idOf = (name: string) => ids.get(name) ?? topicIdOf(name);
  const topicKeys = new Map<string, Fields>();
  const topics: Knowledge['topics'] = [];
  for (const { topic, confidence, group, unknown } of knowledge?.topics ?? []) {
    const id = idOf(topic);
    const keys = id === topic ? unknown : { ...unknown, topic };
    if (Object.keys(keys).length > 0) topicKeys.set(id, keys);
    topics.push({ id, confidence, group: group?.trim() || null });
  }
  keepKeys(context, {
    settings: settings?.unknown ?? {},
    knowledge: knowledge?.unknown ?? {},
    topics: Object.fromEntries(topicKeys),
  });

  const known = new Set(listTaught(context).map(lessonIdOf));
  const addLesson = (lesson: DevcoachLesson) =>
    !known.has(lesson.id) && importLesson(context, lesson, idOf(lesson.topic_id));
  return {
    topics: mergeKnowledge(context, { groups: knowledge?.groups ?? [], topics }),
    // Oldest first, so that lessons of one second keep their order.
    cards: lessons.toReversed().map(addLesson),
    notebook: notebook?.trim() ? [mergeNotebook(context, notebook)] : [],
    others: backup.others.map((file) => keepFile(context, file)),
    limits: settings && applyLimits(context, settings),
  };
}

/** The texts of a backup by file name, and the files that an import kept. */
export function exportBackup(context: Context) {
  const kept = keptKeys(context);
  const keysOf = (id: string): Fields => (Object.hasOwn(kept.topics, id) && kept.topics[id]) || {};
  const nameOf = (id: string) => [keysOf(id).topic].find((name) => typeof name === 'string') ?? id;
  const { maxPerDay, minGapMinutes } = rateLimit(context);
  const map = knowledgeOf(context);
  const topics = map.topics.map(({ id, confidence, group }) => ({
    topic: id,
    confidence,
    group,
    ...keysOf(id),
  }));
  const lessons = listTaught(context).map((card) => lessonOf(context, card, nameOf(card.topic)));
  const notebook = notebookText(context);
  const texts = {
    [DEVCOACH_FILES.settings]: jsonText({
      max_per_day: maxPerDay,
      min_gap_minutes: minGapMinutes,
      ...kept.settings,
    }),
    [DEVCOACH_FILES.knowledge]: jsonText({ groups: map.groups, topics, ...kept.knowledge }),
    [DEVCOACH_FILES.lessons]: jsonText(lessons.map(removeSecretsFromAll)),
    ...(notebook !== '' && { [DEVCOACH_FILES.notebook]: notebook }),
  };
  return { texts, others: keptFiles(context), cards: lessons.length, topics: topics.length };
}

/** Returns the limits if they changed. */
function applyLimits(context: Context, settings: DevcoachSettings) {
  const before = rateLimit(context);
  importLimits(context, {
    maxPerDay: settings.max_per_day,
    minGapMinutes: settings.min_gap_minutes,
  });
  const { maxPerDay, minGapMinutes } = rateLimit(context);
  const isSame = maxPerDay === before.maxPerDay && minGapMinutes === before.minGapMinutes;
  return isSame ? undefined : { maxPerDay, minGapMinutes };
}

/** A name keeps the id of an earlier import. Names that spell one id are told apart by a hash. */
function topicIdsOf(context: Context, names: string[]): Map<string, string> {
  const ids = new Map<string, string>();
  for (const [id, { topic }] of Object.entries(keptKeys(context).topics)) {
    if (typeof topic === 'string') ids.set(topic, id);
  }
  const taken = new Set(names.map((name) => ids.get(name)));
  const shortestFirst = names.toSorted((a, b) => a.length - b.length || a.localeCompare(b));
  for (const name of shortestFirst) {
    if (ids.has(name)) continue;
    const plain = topicIdOf(name);
    const id = taken.has(plain) ? topicIdOf(`${plain} ${shortHash(name)}`) : plain;
    ids.set(name, id);
    taken.add(id);
  }
  return ids;
}
