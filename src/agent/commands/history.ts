import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../formats/counted';
import { serviceAction } from '../action';
import { table } from '../output';
import { SOURCES } from '../warnings';

export function registerHistory(program: Command): void {
  program
    .command('search <words...>')
    .description('search cards, lessons, logs, notes and captures')
    .action(
      serviceAction(
        (call, words: string[]) => call('history.search', { query: words.join(' ') }),
        (found) =>
          table(
            ['Kind', 'Title', 'Where'],
            found.map(({ kind, title, target }) => [kind, title, target]),
            'Nothing found.',
          ),
      ),
    );

  program.commands
    .find((command) => command.name() === 'sessions')
    ?.command('export <file>')
    .description('write every session as CSV')
    .action(
      serviceAction(
        async (call, file: string) => {
          const { count, text } = await call('history.sessionsCsv');
          writeFileSync(file, text);
          return { file: resolve(file), sessions: count };
        },
        ({ file, sessions }) => `Exported ${counted(sessions, 'session')} to ${file}.`,
        SOURCES.sessions,
      ),
    );
}
