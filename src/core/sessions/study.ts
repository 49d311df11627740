import type { ActivityKind } from '../../formats/sessions/activity-kinds';
import { readLesson } from '../../formats/lessons/lesson';
import { lessonStyles } from '../../formats/lessons/styles';
import { readProfile } from '../../formats/learner/profile';
import { slugOf } from '../../formats/words/slug';
import type { Context } from '../context';
import type { Timing } from './timing';
import { scope, type Rules } from './rules';

/** What timing needs to know of the active lesson and the profile. */
export interface Study {
  lesson?: { title: string; topic: string; kind: ActivityKind; projectPath?: string };
  lengthMinutes: number;
}

export function readStudy({ documents }: Context): Study {
  const lengthMinutes = readProfile(documents.read('profile.md') ?? '').value.sessionMinutes;
  const { title, status, style, topicId, projectPath } = readLesson(
    documents.read('lessons/current.md') ?? '',
  ).value;
  if (title === '' || status !== 'in_progress') return { lengthMinutes };
  const kind = lessonStyles[style].activity;
  return { lesson: { title, topic: slugOf(topicId ?? title), kind, projectPath }, lengthMinutes };
}

export function rulesOf({ settings, tracking }: Timing, { lesson, lengthMinutes }: Study): Rules {
  const { allowance, pauses } = tracking;
  return { scope: scope(settings), lengthMinutes, lessonTopic: lesson?.topic, allowance, pauses };
}
