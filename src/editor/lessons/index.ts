import type { MilestoneName } from '../../core/lessons/milestones';
import { exerciseActions, exerciseCalls } from '../practice/exercises';
import { keepContextKeys } from '../shell/context-keys';
import { openLearningFile } from '../shell/files';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';
import { tutorActions } from '../tutor/page-access';
import { lessonActions } from './actions';
import { offerLessons } from './offers';
import { registerStarting } from './starting';
import { showLessonTree } from './tree';

export interface LessonParameters {
  /** The milestone to show. Without one, the first that is open. */
  milestone?: number;
  isPlanning?: boolean;
  /** Differs for each request, so that the page loads again even if the rest is the same. */
  request?: number;
}

export function registerLessons(shell: Shell, flushActivity: () => Promise<void>): void {
  const page = shell.pages.define<LessonParameters>({
    id: 'lesson',
    title: 'Lesson',
    calls: [
      'lessons.view',
      'lessons.tick',
      'lessons.struggle',
      'lessons.replan',
      'lessons.saveNote',
      'lessons.setStyle',
      'cards.answer',
      'cards.overrule',
      'practice.saveSummary',
      ...exerciseCalls,
    ],
    commands: [
      'etude.startLesson',
      'etude.endSession',
      'etude.takeExam',
      'etude.abandonLesson',
      'etude.connect',
    ],
    actions: { ...lessonActions(shell), ...exerciseActions(shell), ...tutorActions(shell) },
  });
  const startTimer = () =>
    shell.isDisabled() || shell.background(() => shell.call('sessions.takeUpLesson'));
  const open = (parameters: LessonParameters) => page.open({ ...parameters, request: Date.now() });
  const show = (parameters: LessonParameters = {}) => {
    open(parameters);
    startTimer();
  };

  shell.command('etude.openLesson', (milestone?: unknown) => {
    const { drawn } = typeof milestone === 'number' ? open({ milestone }) : page.reveal({});
    // Starting the timer redraws every view, which would compete with the page.
    void drawn.then(startTimer);
  });
  shell.command('etude.editPlan', () => show({ isPlanning: true }));
  shell.command('etude.openLessonFile', (row?: Row<{ path?: string }>) =>
    openLearningFile(shell, row?.data?.path ?? 'lessons/current.md'),
  );
  shell.command('etude.tickMilestone', (tick: MilestoneName & { done: boolean }) =>
    shell.call('lessons.tick', tick),
  );
  registerStarting(shell, show, flushActivity);
  showLessonTree(shell);
  offerLessons(shell);
  keepContextKeys(shell, async () => {
    const { active, closed } = await shell.call('lessons.list');
    return {
      hasLesson: active !== null,
      hasPostponed: closed.some(({ status }) => status === 'postponed'),
    };
  });
}
