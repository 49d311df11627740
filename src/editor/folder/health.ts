import { relative } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../calls/errors';
import { VERSION_NAMES } from '../../formats/merge/version-names';
import type { ResultOf } from '../../service/api';
import { chosenLearningFolder } from '../shell/environment';
import { learningUri } from '../shell/files';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';

export type Health = ResultOf<'mirror.health'>;
type Problem = Health['problems'][number];

const MOST_FILE_ROWS = 5;
const WARNING_COLOR = 'list.warningForeground';

/** The first rows of Today: whatever keeps the store and the learning folder apart. */
export async function healthRows(shell: Shell): Promise<Row[]> {
  const reload = 'workbench.action.reloadWindow';
  let health;
  try {
    health = await shell.call('mirror.health');
  } catch (error) {
    return [warning('store', messageOf(error), messageOf(error), 'etude.showLog')];
  }
  const { isMissing, isReadOnly, problems, unwritten, notices, learningFolder } = health;
  const unreadable = health.unreadable.slice(0, MOST_FILE_ROWS);
  const unmerged = health.unmerged.slice(0, MOST_FILE_ROWS);
  const others = problems.filter(
    ({ file }) => ![...unreadable, ...unmerged].some((each) => each.file === file),
  );
  const files = new Set([...others, ...unwritten].map(({ file }) => file)).size;
  const trouble = unwritten.length > 0 ? 'cannot be written' : 'cannot be read in full';
  return [
    chosenLearningFolder() !== learningFolder &&
      warning('moved', 'Reload to use the new learning folder', chosenLearningFolder(), reload),
    isReadOnly &&
      warning('newer', 'Reload to make changes', 'A newer Etude has updated the store.', reload),
    isMissing &&
      warning(
        'missing',
        'Write the missing learning folder again',
        `${learningFolder} is gone. Your data is safe in Etude's store.`,
        'etude.rewriteLearningFolder',
      ),
    ...unreadable.map((problem) => unreadableRow(learningFolder, problem)),
    files > 0 &&
      warning(
        'problems',
        `${files === 1 ? 'A file' : `${files} files`} ${trouble}`,
        (unwritten[0] ?? others[0])?.message ?? '',
        'workbench.actions.view.problems',
      ),
    ...health.conflicts.map(conflictRow),
    ...unmerged.map((problem) => unmergedRow(learningFolder, problem)),
    ...health.undone.map(undoneRow),
    ...health.held.map((path) => heldRow(shell, path)),
    ...notices.map((notice, index) => warning(`notice-${index}`, notice, notice, 'etude.showLog')),
  ].filter((row) => row !== false);
}

function heldRow(shell: Shell, path: string): Row {
  return {
    id: `held-${path}`,
    label: `Save or close ${path}`,
    description: 'a change is waiting',
    tooltip: `${path} has unsaved changes in an editor. Etude merges its own change in once you save or close it.`,
    icon: 'save',
    command: ['vscode.open', learningUri(shell, path)],
  };
}

/** Opens the file, since the editor is where its encoding can be changed. */
function unreadableRow(folder: string, { file, message }: Problem): Row {
  return {
    id: `unreadable-${file}`,
    label: `${relative(folder, file)} cannot be read`,
    description: message.includes('not UTF-8') ? 'not UTF-8' : undefined,
    tooltip: message,
    icon: 'warning',
    color: WARNING_COLOR,
    command: ['vscode.open', vscode.Uri.file(file)],
  };
}

/** Opens the file at its first marker, where the editor offers to accept either side or both. */
function unmergedRow(folder: string, { file, line, message }: Problem): Row {
  return {
    id: `unmerged-${file}`,
    label: `Git conflict in ${relative(folder, file)}`,
    tooltip: message,
    icon: 'git-merge',
    color: WARNING_COLOR,
    command: ['vscode.open', vscode.Uri.file(file).with({ fragment: `L${line}` })],
  };
}

function conflictRow(conflict: Health['conflicts'][number]): Row {
  return {
    id: conflict.copy,
    label: `Conflict in ${conflict.path}`,
    tooltip: `The file and ${VERSION_NAMES[conflict.source]} differ in the same lines. Both are kept.`,
    icon: 'diff',
    color: WARNING_COLOR,
    command: ['etude.openConflict', { data: conflict }],
    context: conflict.source === 'etude' ? 'conflict' : 'conflictCopy',
    data: conflict,
  };
}

function undoneRow(undone: Health['undone'][number]): Row {
  const { id, path, summary } = undone;
  return {
    id: `undone-${id}`,
    label: `Bring back your change: ${summary}`,
    description: path,
    tooltip: `Another program wrote ${path} and undid this change. Click to make it again. What that program added stays.`,
    icon: 'discard',
    color: WARNING_COLOR,
    command: ['etude.bringBackChange', { data: undone }],
    context: 'undone',
    data: undone,
  };
}

function warning(id: string, label: string, tooltip: string, command: string): Row {
  return { id, label, tooltip, command: [command], icon: 'warning', color: WARNING_COLOR };
}
