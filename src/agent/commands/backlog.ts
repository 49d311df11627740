import { Option, type Command } from 'commander';
import type { InputOf } from '../../service/api';
import { serviceAction } from '../action';
import { table } from '../output';
import { SOURCES } from '../warnings';

export function registerBacklog(program: Command): void {
  const backlog = program.command('backlog').description('lessons to take later');

  backlog
    .command('list')
    .description('list the backlog')
    .action(
      serviceAction(
        (call) => call('backlog.list'),
        (items) =>
          table(
            ['', 'Title', 'Gap', 'Effort', 'Style'],
            items.map(({ done, title, gap, effort, style }) => [
              done ? '[x]' : '[ ]',
              title,
              gap,
              effort,
              style,
            ]),
            'The backlog is empty.',
          ),
        SOURCES.backlog,
      ),
    );

  backlog
    .command('add <title>')
    .description('add a lesson to the backlog')
    .option('--gap <gap>', 'the gap that it addresses')
    .option('--effort <effort>', 'such as "2 sessions"')
    .addOption(new Option('--style <style>', 'how to take it').choices(['hands-on', 'reading']))
    .option('--repo <path>', 'the project to practise in')
    .action(
      serviceAction(
        async (call, title: string, flags: Omit<InputOf<'backlog.add'>, 'title'>) => {
          await call('backlog.add', { ...flags, title });
          return call('backlog.list');
        },
        (items) => `Added. ${items.filter(({ done }) => !done).length} pending.`,
      ),
    );
}
