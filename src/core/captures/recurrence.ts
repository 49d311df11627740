import {
  relatedLinks,
  writeCapture,
  type Capture,
  type CaptureDraft,
} from '../../formats/captures/capture';
import { slugOf } from '../../formats/words/slug';
import { studyDay, wallTime } from '../calendar';
import type { Context } from '../context';
import { activeLesson } from '../lessons/records';
import { isSameProject } from '../projects/identity';
import { isInside } from '../projects/inside';
import { freeId } from './ids';
import {
  folderOf,
  listCaptures,
  patchCapture,
  requireCapture,
  VAULT,
  type ListedCapture,
} from './records';

export interface Occurrence {
  instant: number;
  task?: string;
}

export const TERMINAL = 'terminal';
export const AGENT = 'agent';
const MOST_LINKS = 3;
const MOST_TASKS = 20;
const FILLERS = new Set(
  'a an and are as at be by for from in is it of on or the to with'.split(' '),
);

/** Names the piece of work that a capture came up in: a project's branch, or a lesson. */
export function taskOf(
  context: Context,
  { project, branch, folder }: { project?: string; branch?: string; folder?: string },
): string | undefined {
  const lesson = activeLesson(context);
  const isInLesson = lesson?.projectPath && folder && isInside(lesson.projectPath, folder);
  if (lesson && (isInLesson || !project)) return `lesson/${slugOf(lesson.title)}`;
  return project && branch ? `${project}@${branch}` : project;
}

/** The capture that a draft repeats: the same key, or category, two tags and a similar title. */
export function findOriginal(
  context: Context,
  draft: CaptureDraft,
  mayRepeat: (capture: ListedCapture) => boolean = () => true,
): ListedCapture | undefined {
  // Listing the folder indexes any file that has arrived since the last scan.
  context.documents.list(VAULT);
  const candidates = listCaptures(context, { kind: draft.kind }).filter(
    ({ kind, agent }) => kind !== 'error' || (agent === AGENT) === (draft.agent === AGENT),
  );
  const isAlike = (capture: Capture) =>
    // One word can tell two terminal errors apart, so those are compared only by their keys.
    (capture.source !== TERMINAL || draft.source !== TERMINAL) &&
    capture.category === draft.category &&
    sharedTags(capture, draft) >= 2 &&
    similarity(capture.title, draft.title) >= 0.7;
  const found = [
    ...candidates.filter(({ patternKey }) => patternKey === draft.patternKey),
    ...candidates.filter(isAlike),
  ];
  return found.find((capture) => isSameProject(capture, draft)) ?? found.find(mayRepeat);
}

export function countRepeat(
  context: Context,
  path: string,
  { instant, task }: Occurrence,
): ListedCapture {
  const { recurrenceCount, tasks, firstSeen, lastSeen } = requireCapture(context, path);
  const day = studyDay(context, instant);
  const isNewTask = task !== undefined && !tasks.includes(task);
  patchCapture(context, path, {
    'recurrence-count': recurrenceCount + 1,
    'first-seen': firstSeen && firstSeen < day ? firstSeen : day,
    'last-seen': lastSeen && lastSeen > day ? lastSeen : day,
    ...(isNewTask && { tasks: [...tasks, task].slice(-MOST_TASKS) }),
  });
  return requireCapture(context, path);
}

/** Writes a new capture, linked both ways with those in its folder that are related to it. */
export function createCapture(
  context: Context,
  draft: CaptureDraft,
  { instant, task }: Occurrence,
  folder = VAULT,
): ListedCapture {
  const day = studyDay(context, instant);
  const id = freeId(context, draft.kind, day, folder);
  const neighbours = listCaptures(context).filter(({ path }) => folderOf(path) === folder);
  const named = neighbours.filter((capture) => draft.related?.includes(capture.id));
  const related = draft.related ? named : mostRelated(neighbours, draft);
  const path = `${folder}${id}.md`;
  const dates = { logged: wallTime(context, instant), firstSeen: day, lastSeen: day };
  const ids = related.map((capture) => capture.id);
  const tasks = task === undefined ? [] : [task];
  context.documents.write(path, writeCapture({ ...dates, tasks, ...draft, id, related: ids }));
  for (const other of related) {
    const links = [...requireCapture(context, other.path).related, id];
    patchCapture(context, other.path, { related: relatedLinks(links) });
  }
  return requireCapture(context, path);
}

function mostRelated(captures: ListedCapture[], draft: CaptureDraft): ListedCapture[] {
  return captures
    .map((capture) => ({
      capture,
      tags: sharedTags(capture, draft),
      title: similarity(capture.title, draft.title),
    }))
    .filter(({ tags, title }) => tags >= 2 || title >= 0.7 || (tags === 1 && title >= 0.5))
    .sort((a, b) => b.title - a.title)
    .slice(0, MOST_LINKS)
    .map(({ capture }) => capture);
}

function sharedTags(capture: Capture, { tags = [] }: CaptureDraft): number {
  const own = new Set(capture.tags.map((tag) => tag.toLowerCase()));
  return [...new Set(tags)].filter((tag) => own.has(tag.toLowerCase())).length;
}

/** The share of their words that two titles have in common, from 0 to 1. */
function similarity(first: string, second: string): number {
  const [a, b] = [titleStems(first), titleStems(second)];
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}

function titleStems(title: string): Set<string> {
  const words = title.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [];
  return new Set(
    words
      .filter((word) => !FILLERS.has(word))
      .map((word) => word.replace(/(?<=...)(?:s|ing|ed)$/, '')),
  );
}
