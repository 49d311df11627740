import { Option } from 'commander';
import type { InputOf } from '../../service/api';
import type { EtudeCommand } from '../command';
import { table } from '../output';

export function registerBacklog(program: EtudeCommand): void {
  const backlog = program.command('backlog').description('lessons to take later');

  backlog
    .command('list')
    .description('list the backlog')
    .serviceAction(async (call) => {
      const items = await call('backlog.list');
      const rows = items.map(({ done, title, gap, effort, style }) => [
        done ? '[x]' : '[ ]',
        title,
        gap,
        effort,
        style,
      ]);
      const text = table(['', 'Title', 'Gap', 'Effort', 'Style'], rows, 'The backlog is empty.');
      return { json: items, text, sources: 'backlog' };
    });

  backlog
    .command('add <title>')
    .description('add a lesson to the backlog')
    .option('--gap <gap>', 'the gap that it addresses')
    .option('--effort <effort>', 'such as "2 sessions"')
    .addOption(new Option('--style <style>', 'how to take it').choices(['hands-on', 'reading']))
    .option('--repo <path>', 'the project to practise in')
    .serviceAction(async (call, title: string, flags: Omit<InputOf<'backlog.add'>, 'title'>) => {
      await call('backlog.add', { ...flags, title });
      const items = await call('backlog.list');
      return { json: items, text: `Added. ${items.filter(({ done }) => !done).length} pending.` };
    });
}
