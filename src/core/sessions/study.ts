import type { ActivityKind } from '../../formats/sessions/activity-kinds';
import { readLesson } from '../../formats/lessons/lesson';
import { lessonStyles } from '../../formats/lessons/styles';
import { readProfile } from '../../formats/learner/profile';
import { slugOf } from '../../formats/words/slug';
import type { Timing } from './timing';
import { scope, type Rules } from './rules';

/** Timing, with what it needs to know of the active lesson and the profile. */
export interface Recorder extends Timing {
  lesson?: { title: string; topic: string; kind: ActivityKind; projectPath?: string };
  lengthMinutes: number;
}

export function recorderOf(timing: Timing): Recorder {
  const read = (path: string) => timing.context.documents.read(path) ?? '';
  const lengthMinutes = readProfile(read('profile.md')).value.sessionMinutes;
  const { title, status, style, topicId, projectPath } = readLesson(
    read('lessons/current.md'),
  ).value;
  if (title === '' || status !== 'in_progress') return { ...timing, lengthMinutes };
  const kind = lessonStyles[style].activity;
  const lesson = { title, topic: slugOf(topicId ?? title), kind, projectPath };
  return { ...timing, lesson, lengthMinutes };
}

export function rulesOf({ settings, tracking, lesson, lengthMinutes }: Recorder): Rules {
  const { allowance, pauses } = tracking;
  return { scope: scope(settings), lengthMinutes, lessonTopic: lesson?.topic, allowance, pauses };
}
