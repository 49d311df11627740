import { writeFileSync } from 'node:fs';
import type { Session } from '../../core/sessions';
import { sittingsOf, splitOf } from '../../core/sessions/sittings';
import { counted } from '../../formats/words/counted';
import { exportPath, FORCE, type EtudeCommand } from '../command';
import { table } from '../output';

type ListFlags = Partial<Record<'topic' | 'from' | 'to', string>>;

export function registerSessions(program: EtudeCommand): void {
  const sessions = program.command('sessions').description('list and close study sessions');

  sessions
    .command('list')
    .description('list sessions with their active minutes, oldest first')
    .option('--topic <slug>', 'only this folder of topics/')
    .option('--from <day>', 'from this day on, as YYYY-MM-DD')
    .option('--to <day>', 'up to and including this day')
    .serviceAction(async (call, { topic, from, to }: ListFlags) => {
      const list = await call('sessions.list', { topic, fromDay: from, toDay: to });
      return { json: list, text: show(list, 'No sessions found.'), sources: 'sessions' };
    });

  sessions
    .command('close')
    .description('end every open session')
    .option('--spare-active', 'leave a session open while you are active in the editor')
    .serviceAction(async (call, { spareActive }: { spareActive?: boolean }) => {
      const closed = await call('sessions.closeAll', { spareActive });
      return { json: closed, text: show(closed, 'No session was closed.') };
    });

  sessions
    .command('export <file>')
    .description('write every session as CSV')
    .option(...FORCE)
    .serviceAction(async (call, name: string, flags: { force?: boolean }) => {
      const file = exportPath(name, flags);
      const csv = await call('history.sessionsCsv');
      writeFileSync(file, csv.text);
      const text = `Exported ${counted(csv.count, 'session')} to ${file}.`;
      return { json: { file, sessions: csv.count }, text, sources: 'sessions' };
    });
}

function show(sessions: Session[], empty: string): string {
  const rows = sittingsOf(sessions).map(({ start, end, minutes, parts }) => [
    parts[0].id,
    parts[0].topic,
    start.replace('T', ' '),
    end?.replace('T', ' ') ?? null,
    minutes,
    stateOf(parts.find(({ open }) => open) ?? parts[0]) + splitText(parts),
  ]);
  return table(['Id', 'Topic', 'Start', 'End', 'Minutes', 'State'], rows, empty);
}

function stateOf({ open, validated, endedBy }: Session): string {
  if (open) return 'open';
  if (validated) return 'validated';
  return endedBy ? `ended by ${endedBy}` : 'ended';
}

function splitText(parts: Session[]): string {
  const split = splitOf(parts).map(([topic, minutes]) => `${topic} ${minutes}`);
  return split.length > 1 ? ` (${split.join(', ')})` : '';
}
