import * as z from 'zod';
import type { Milestone } from '../../formats/lessons/milestones';
import type { LessonStyle } from '../../formats/lessons/styles';
import type { Level, Track } from '../../formats/library/types';
import { topicIdOf } from '../../formats/words/slug';
import { findPending, isSameTitle } from '../backlog';
import { allTracks, findItem, requireItem } from '../cards/library';
import type { Context, LibraryEntry } from '../context';
import { requiredLine } from '../inputs';
import { levelFor, levelOfGap } from '../insights/written';
import { findProfile } from '../profile';
import { inSight } from '../setup/fit';
import { confidenceOf } from '../topics/confidence';
import { DOCUMENTATION } from './documentation';
import { cardsOn, topicNamedIn } from './matching';
import { milestoneFor } from './steps';

/** The page fills these two in by their titles, so that no path of a project is in the lesson. */
export const IN_YOUR_CODE = 'Study it in your own code';
export const READ_THE_DOCS = 'Read the official documentation';

export const subjectSchema = inSight.extend({
  title: requiredLine('The subject'),
  track: z.string().optional(),
  topicId: requiredLine('The topic').transform(topicIdOf).optional(),
  /** The open project's code has places to study the subject in. */
  hasPlaces: z.boolean().default(false),
});

/** A track's steps, or for any other subject the cards, code and documentation that there are. */
export function planFor(context: Context, subject: z.infer<typeof subjectSchema>) {
  const { title, stack, hasPlaces } = subject;
  const track =
    subject.track === undefined
      ? allTracks(context).find((each) => isSameTitle(each.title, title))
      : requireItem(context, 'track', subject.track);
  const topicId = subject.topicId ?? track?.topic ?? topicNamedIn(context, title);
  const byResults = [findPending(context, title)?.gap, title, topicId]
    .map((name) => (name ? levelOfGap(context, name) : undefined))
    .find((found) => found !== undefined);
  const level = byResults ?? levelFor(context, topicId ?? title);
  const milestones = track
    ? trackMilestones(context, track)
    : milestonesOf(cardsOn(context, { title, topicId, level, stack }), { topicId, hasPlaces });
  const style = styleFor(context, topicId, byResults);
  return { title, track: track?.id, topicId, style, level, milestones };
}

/** Adaptive: read when there is nothing to predict with, and struggle first when there is plenty. */
function styleFor(context: Context, topicId?: string, byResults?: Level): LessonStyle {
  const learningStyle = findProfile(context)?.learningStyle ?? 'adaptive';
  if (learningStyle !== 'adaptive') return learningStyle;
  const confidence = confidenceOf(context, topicId);
  if (confidence <= 1 && (byResults ?? 'junior') === 'junior') return 'reading';
  const hasPlenty = byResults ? byResults === 'senior' : confidence > 5;
  return hasPlenty ? 'challenge-based' : 'guided';
}

function trackMilestones(context: Context, track: Track): Milestone[] {
  return track.steps.flatMap((id) => {
    const entry = findItem(context, id);
    if (!entry) return [];
    return entry.source === 'own' ? milestoneFor(entry) : { title: entry.item.title, done: false };
  });
}

/** A plan of what exists on a subject. It is empty when nothing does. */
function milestonesOf(cards: LibraryEntry[], { topicId = '', hasPlaces = false }): Milestone[] {
  const hasDocs =
    DOCUMENTATION.has(topicId) || cards.some(({ item }) => item.kind === 'card' && item.docs);
  const others = [...(hasPlaces ? [IN_YOUR_CODE] : []), ...(hasDocs ? [READ_THE_DOCS] : [])];
  return [...cards.map(milestoneFor), ...others.map((title) => ({ title, done: false }))];
}
