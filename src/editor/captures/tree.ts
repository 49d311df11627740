import { keepContextKeys } from '../shell/context-keys';
import type { Shell } from '../shell/shell';
import { createTree, type Row } from '../shell/tree';
import { abilitiesOf, CLOSED, type ShownCapture } from './choosing';

type CaptureRow = Row<{ path: string }>;

const KINDS = [
  { kind: 'error', label: 'Errors', icon: 'bug' },
  { kind: 'learning', label: 'Learnings', icon: 'lightbulb' },
  { kind: 'feature', label: 'Feature Requests', icon: 'rocket' },
];
const MOST_ROWS = 100;

export function registerTree(shell: Shell): void {
  createTree(shell, 'etude.captures', {
    lasting: 'here-and-today',
    load: async () => rowsOf(await shell.call('captures.list')),
  });
  keepContextKeys(shell, async () => ({ hasCaptures: await shell.call('captures.any') }));
}

export function statusLabel(status: string): string {
  const words = status.replace('wont', "won't").replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function rowsOf(captures: ShownCapture[]): CaptureRow[] {
  return KINDS.flatMap(({ kind, label, icon }) => {
    const own = captures.filter((capture) => capture.kind === kind);
    if (own.length === 0) return [];
    const statuses = [...new Set(own.map(({ status }) => status))].sort();
    const openFirst = statuses.sort((a, b) => CLOSED.indexOf(a) - CLOSED.indexOf(b));
    const children = openFirst.map((status) => statusRow(`${kind} ${status}`, status, own));
    return { id: kind, label, icon, description: String(own.length), children };
  });
}

function statusRow(id: string, status: string, ofKind: ShownCapture[]): CaptureRow {
  const captures = ofKind.filter((capture) => capture.status === status);
  const flaggedFirst = captures.toSorted((a, b) => Number(b.flagged) - Number(a.flagged));
  const children = flaggedFirst.slice(0, MOST_ROWS).map(captureRow);
  if (captures.length > MOST_ROWS) {
    const label = `Find among ${captures.length - MOST_ROWS} older ones…`;
    children.push({ id: `${id} older`, label, icon: 'search', command: ['etude.openCapture'] });
  }
  return {
    id,
    label: statusLabel(status),
    description: String(captures.length),
    isFolded: CLOSED.includes(status),
    children,
  };
}

function captureRow(capture: ShownCapture): CaptureRow {
  const { path, id, title, recurrenceCount, tasks, project, lastSeen, flagged, ignored } = capture;
  const isAgents = capture.agent === 'agent';
  const abilities = Object.entries(abilitiesOf(capture)).flatMap(([name, has]) =>
    has ? name : [],
  );
  const times = recurrenceCount === 1 ? 'once' : `${recurrenceCount} times`;
  const tooltip = [
    title,
    `${id}, seen ${times}${lastSeen ? `, last on ${lastSeen}` : ''}`,
    tasks.length > 0 && `Tasks: ${tasks.join(', ')}`,
    isAgents && 'Recorded from an agent',
    flagged && 'Flagged for promotion',
    ignored && 'Errors like this are ignored',
  ];
  return {
    id: path,
    label: recurrenceCount > 1 ? `${recurrenceCount}× ${title}` : title,
    description: project,
    tooltip: tooltip.filter(Boolean).join('\n'),
    icon: flagged ? 'flame' : ignored ? 'bell-slash' : isAgents ? 'robot' : 'note',
    color: flagged ? 'list.warningForeground' : undefined,
    command: ['etude.openCapture', path],
    context: abilities.join(' '),
    data: { path },
  };
}
