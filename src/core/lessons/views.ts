import type { Lesson } from '../../formats/lessons/lesson';
import { LEVELS } from '../../formats/library/types';
import { listBacklog, isSameTitle } from '../backlog';
import { inTrack } from '../cards/held-back';
import { allTracks, findItem } from '../cards/library';
import { studyCard } from '../cards/showing';
import type { Context } from '../context';
import { stored } from '../figures';
import { examOf, summaryFile } from '../practice/progress';
import { levelFor } from '../insights/written';
import { byFit, judgeTracks } from '../setup/fit';
import { DOCUMENTATION } from './documentation';
import { strugglesToday } from './milestones';
import { readNote } from './notes';
import { IN_YOUR_CODE, READ_THE_DOCS } from './planning';
import { activeLesson, closedLessons, folderOf, keyOf } from './records';
import { stepsOf, type Step } from './steps';

export type LessonView = NonNullable<ReturnType<typeof viewLesson>>;
export type MilestoneView = LessonView['milestones'][number];

/** All that the lesson page shows. */
export function viewLesson(context: Context) {
  const lesson = activeLesson(context);
  if (!lesson) return null;
  const key = keyOf(lesson);
  const steps = stepsOf(context, lesson);
  const struggles = strugglesToday(context, lesson);
  const track = lesson.track === undefined ? undefined : findItem(context, lesson.track)?.item;
  const shown = steps.map((step) => (track && step?.kind === 'card' ? inTrack(step) : step));
  return {
    ...summarise(lesson),
    key,
    folder: folderOf(lesson),
    introduction: track?.kind === 'track' ? track.introduction : '',
    /** What the last session said to do next. */
    next: lesson.sessionLog.at(-1)?.next ?? '',
    exam: examOf(context, lesson),
    milestones: lesson.milestones.map(({ title, done }, index) => ({
      index,
      title,
      done,
      struggled: struggles.some(({ milestone }) => milestone === title),
      note: readNote(context, { lesson: key, milestone: title }),
      summary: context.documents.read(summaryFile(context, folderOf(lesson), title)) ?? null,
      step: viewStep(context, shown[index], key),
      reading: title === READ_THE_DOCS ? readingFor(lesson, steps) : undefined,
      hasPlaces: title === IN_YOUR_CODE,
    })),
  };
}

/** What the sidebar shows. */
export function listLessons(context: Context) {
  const active = activeLesson(context);
  return {
    active: active ? { ...summarise(active), milestones: active.milestones } : null,
    closed: closedSummaries(context),
  };
}

const closedSummaries = stored('closed lessons', (context) =>
  closedLessons(context).map(({ path, value }) => ({ path, ...summarise(value) })),
);

/** What "Start Lesson" offers. The tracks that fit best come first, and completed ones last. */
export function lessonChoices(context: Context, { stack }: { stack: string[] }) {
  const { closed } = listLessons(context);
  const postponed = closed.filter(({ status }) => status === 'postponed');
  const isPostponed = (title: string) =>
    postponed.some((lesson) => isSameTitle(lesson.title, title));
  const fitOf = judgeTracks(context, stack);
  const tracks = allTracks(context)
    .filter(({ title }) => !isPostponed(title))
    .map((track) => ({
      track,
      ...fitOf(track),
      stretch: LEVELS.indexOf(track.level) - LEVELS.indexOf(levelFor(context, track.topic)),
      isCompleted: closed.some(
        ({ track: id, status }) => id === track.id && status === 'completed',
      ),
    }))
    .sort((a, b) => Number(a.isCompleted) - Number(b.isCompleted) || byFit(a, b))
    .map(
      ({ track: { id, title, topic, level, summary, steps }, isCompleted, isRelated }, rank) => ({
        ...{ id, title, topic, level, summary, steps: steps.length },
        ...{ isCompleted, isSuggested: isRelated && !isCompleted, rank },
      }),
    );
  return {
    postponed,
    backlog: listBacklog(context).filter(({ done, title }) => !done && !isPostponed(title)),
    tracks,
  };
}

/** Where the postponed lesson of that title is, so that it is resumed and not begun again. */
export function postponedPath(context: Context, { title }: { title: string }): string | null {
  const found = closedLessons(context).find(
    ({ value }) => value.status === 'postponed' && isSameTitle(value.title, title),
  );
  return found?.path ?? null;
}

function summarise(lesson: Lesson) {
  const { title, status, style, started, closed, topicId, track, projectPath, milestones } = lesson;
  const progress = { done: milestones.filter(({ done }) => done).length, total: milestones.length };
  return { title, status, style, started, closed, topicId, track, projectPath, ...progress };
}

function viewStep(context: Context, step: Step | undefined, scope: string) {
  if (step?.kind !== 'exercise') return step && studyCard(context, step, scope);
  const { kind, id, title } = step;
  return { kind, id, title };
}

/** The pages that the lesson's cards rest on, and then the topic's documentation as a whole. */
function readingFor({ topicId = '' }: Lesson, steps: (Step | undefined)[]) {
  const pages: { url: string; about?: string }[] = steps.flatMap((step) =>
    step?.kind === 'card' && step.docs ? { url: step.docs, about: step.title } : [],
  );
  const home = DOCUMENTATION.get(topicId);
  if (home) pages.push({ url: home });
  return pages.filter(({ url }, index) => pages.findIndex((page) => page.url === url) === index);
}
