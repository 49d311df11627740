import * as vscode from 'vscode';
import type { MilestoneName } from '../../core/lessons/milestones';
import type { ResultOf } from '../../service/api';
import { backlogRows, dropOnBacklog } from '../backlog/rows';
import type { Shell } from '../shell/shell';
import { createTree, type Row } from '../shell/tree';

type Lessons = ResultOf<'lessons.list'>;
type LessonRow = Row<{ path?: string; milestone?: MilestoneName }>;

const ICONS = {
  in_progress: 'book',
  postponed: 'debug-pause',
  completed: 'pass',
  abandoned: 'circle-slash',
};

export function showLessonTree(shell: Shell): void {
  const view = createTree<unknown>(shell, 'etude.lessons', {
    lasting: 'always',
    load: async () => rowsOf(await shell.call('lessons.list'), await backlogRows(shell)),
    onDrop: (dragged, target) => dropOnBacklog(shell, dragged, target),
  });
  shell.own(
    view.onDidChangeCheckboxState(({ items }) => {
      for (const [row, state] of items) {
        const { data } = row as LessonRow;
        const done = state === vscode.TreeItemCheckboxState.Checked;
        void vscode.commands.executeCommand('etude.tickMilestone', { ...data?.milestone, done });
      }
    }),
  );
}

function rowsOf({ active, closed }: Lessons, backlog: Row[]): Row[] {
  const postponed = closed.filter(({ status }) => status === 'postponed');
  const finished = closed.filter(({ status }) => status !== 'postponed');
  return [
    ...(active ? [activeRow(active)] : []),
    ...group('Postponed', postponed),
    ...backlog,
    ...group('Finished', finished, active !== null),
  ];
}

function group(label: string, lessons: Lessons['closed'], isFolded = false): Row[] {
  if (lessons.length === 0) return [];
  const children = lessons.map(closedRow);
  return [{ id: label, label, description: String(lessons.length), children, isFolded }];
}

function activeRow(lesson: NonNullable<Lessons['active']>): LessonRow {
  return {
    id: `active ${lesson.title}`,
    label: lesson.title,
    description: `${lesson.done}/${lesson.total}`,
    tooltip: `${lesson.title}\n${lesson.style}, started ${lesson.started}`,
    icon: ICONS.in_progress,
    context: 'active',
    command: ['etude.openLesson'],
    children: lesson.milestones.map(({ title, done }, index) => ({
      id: `milestone ${index} ${title}`,
      label: title,
      checked: done,
      command: ['etude.openLesson', index],
      data: { milestone: { index, title } },
    })),
  };
}

function closedRow(lesson: Lessons['closed'][number]): LessonRow {
  const { path, title, status, closed, done, total } = lesson;
  const data = { path };
  return {
    id: path,
    label: title,
    description: status === 'postponed' ? `${done}/${total}` : closed,
    tooltip: `${title}\n${status.replace('_', ' ')} ${closed ?? ''}, ${done} of ${total} milestones`,
    icon: ICONS[status],
    context: status === 'completed' ? 'completed' : 'resumable',
    command: ['etude.openLessonFile', { data }],
    data,
  };
}
