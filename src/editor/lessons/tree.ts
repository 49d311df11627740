import * as vscode from 'vscode';
import type { MilestoneName } from '../../core/lessons/milestones';
import type { ResultOf } from '../../service/api';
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
  const view = createTree(shell, 'etude.lessons', {
    lasting: 'always',
    load: async () => rowsOf(await shell.call('lessons.list')),
  });
  shell.own(
    view.onDidChangeCheckboxState(({ items }) => {
      for (const [{ data }, state] of items) {
        const done = state === vscode.TreeItemCheckboxState.Checked;
        void vscode.commands.executeCommand('etude.tickMilestone', { ...data?.milestone, done });
      }
    }),
  );
}

function rowsOf({ active, closed }: Lessons): LessonRow[] {
  const postponed = closed.filter(({ status }) => status === 'postponed').map(closedRow);
  const finished = closed.filter(({ status }) => status !== 'postponed').map(closedRow);
  const groups: LessonRow[] = [
    { id: 'postponed', label: 'Postponed', children: postponed },
    { id: 'finished', label: 'Finished', children: finished, isFolded: active !== null },
  ];
  return [
    ...(active ? [activeRow(active)] : []),
    ...groups
      .filter(({ children }) => children?.length)
      .map((group) => ({ ...group, description: String(group.children?.length) })),
  ];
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

function closedRow({
  path,
  title,
  status,
  closed,
  done,
  total,
}: Lessons['closed'][number]): LessonRow {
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
