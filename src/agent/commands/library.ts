import type { Command } from 'commander';
import { serviceAction } from '../action';
import { table } from '../output';
import { SOURCES } from '../warnings';

export function registerLibrary(program: Command): void {
  program
    .command('library')
    .description('cards, exercises and tracks')
    .command('list')
    .description('list the built-in library and your own additions')
    .action(
      serviceAction(
        (call) => call('cards.library'),
        (items) =>
          table(
            ['Id', 'Kind', 'Topic', 'Level', 'Title'],
            items.map(({ id, kind, topic, level, title }) => [id, kind, topic, level, title]),
            'The library is empty.',
          ),
        SOURCES.library,
      ),
    );
}
