import { slugOf } from '../../formats/words/slug';
import { listBacklog } from '../backlog';
import { stored } from '../figures';
import { activeLesson, closedLessons, folderOf } from '../lessons/records';
import { findProfile } from '../profile';

export interface Gap {
  gap: string;
  state: 'addressed' | 'in progress' | 'untouched';
  /** The titles of the lessons on it. */
  lessons: string[];
  /** The folders of those lessons' topics. */
  topics: string[];
}

/** A completed lesson addresses a gap of the profile. An active or postponed one is progress. */
export const listGaps = stored('gaps', (context): Gap[] => {
  const gaps = findProfile(context)?.gaps ?? [];
  if (gaps.length === 0) return [];
  const wished = new Map(listBacklog(context).map(({ title, gap }) => [slugOf(title), gap]));
  const lessons = [activeLesson(context) ?? [], closedLessons(context).map(({ value }) => value)]
    .flat()
    .filter(({ status }) => status !== 'abandoned')
    .map((lesson) => {
      const title = slugOf(lesson.title);
      const named = lesson.gapAddressed ?? wished.get(title);
      const topic = folderOf(lesson);
      return { ...lesson, topic, slug: title, named: named ? slugOf(named) : 'general' };
    });
  const slugs = gaps.map(slugOf);
  return gaps.map((gap) => {
    const wanted = slugOf(gap);
    const own = lessons.filter(({ named, slug, topic }) => {
      if (named === 'general') return mentions(slug, wanted) || mentions(topic, wanted);
      return slugs.includes(named) ? named === wanted : overlaps(named, wanted);
    });
    const isAddressed = own.some(({ status }) => status === 'completed');
    return {
      gap,
      state: isAddressed ? 'addressed' : own.length > 0 ? 'in progress' : 'untouched',
      lessons: [...new Set(own.map(({ title }) => title))],
      topics: [...new Set(own.map(({ topic }) => topic))],
    };
  });
});

/** Whether one slug has the other's words in a row: `advanced-sql` and `sql`. */
export function overlaps(first: string, second: string): boolean {
  return mentions(first, second) || mentions(second, first);
}

function mentions(slug: string, words: string): boolean {
  return `-${slug}-`.includes(`-${words}-`);
}
