import type { BacklogItem } from '../../formats/backlog/backlog';
import type { Shell } from '../shell/shell';
import type { Row } from '../shell/tree';

/** The backlog as one group of the Lessons view, or nothing while it is empty. */
export async function backlogRows(shell: Shell): Promise<Row<BacklogItem>[]> {
  const items = await shell.call('backlog.list');
  if (items.length === 0) return [];
  const pending = items.filter(({ done }) => !done).map(rowOf);
  const done = items.filter((item) => item.done).map(rowOf);
  const folded = { ...groupOf('backlog done', 'Done', done), isFolded: true };
  const children = done.length > 0 ? [...pending, folded] : pending;
  return [{ ...groupOf('backlog', 'Backlog', pending), context: 'backlog', children }];
}

export async function pendingItems(shell: Shell): Promise<BacklogItem[]> {
  return (await shell.call('backlog.list')).filter(({ done }) => !done);
}

/** `position` picks the index that the item moves to. */
export async function moveItem(
  shell: Shell,
  key: string,
  position: (from: number, keys: string[]) => number,
) {
  const keys = (await pendingItems(shell)).map((item) => item.key);
  const from = keys.indexOf(key);
  const to = position(from, keys);
  if (from < 0 || to < 0 || to >= keys.length || to === from) return;
  await shell.call('backlog.move', { key, before: keys[to > from ? to + 1 : to] });
}

/** An item that is dropped on the empty space goes last. Other rows cannot be moved. */
export async function dropOnBacklog(shell: Shell, [row]: Row[], target: Row | undefined) {
  const keyOf = (each: Row) => (each.context === 'pending' ? (each.data as BacklogItem).key : '');
  if (!row) return;
  await moveItem(shell, keyOf(row), (_, keys) =>
    target ? keys.indexOf(keyOf(target)) : keys.length - 1,
  );
}

function groupOf(id: string, label: string, children: Row<BacklogItem>[]): Row<BacklogItem> {
  return { id, label, description: String(children.length), children };
}

function rowOf(item: BacklogItem): Row<BacklogItem> {
  return {
    id: `backlog item ${item.key}`,
    label: item.title,
    description: item.done
      ? (item.completed ?? '')
      : [item.gap, item.effort].filter(Boolean).join(' · '),
    tooltip: [item.title, item.gap && `Gap: ${item.gap}`, item.effort, item.style, item.repo]
      .filter(Boolean)
      .join('\n'),
    icon: item.done ? 'check' : item.style === 'hands-on' ? 'tools' : 'book',
    context: item.done ? 'done' : 'pending',
    data: item,
  };
}
