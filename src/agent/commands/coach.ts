import { UserError } from '../../calls/errors';
import type { EtudeCommand } from '../command';
import { table, warn } from '../output';

const LONGEST_ERROR = 1_000_000;

export function registerCoach(program: EtudeCommand): void {
  program
    .command('scan <paths...>')
    .description('list the known mistakes in some code')
    .option('--uses', 'also list right code that rests on a card’s idea')
    .serviceAction(async (call, paths: string[], flags: { uses?: boolean }) => {
      const { hits, files, lines, unread } = await call('coach.scan', { paths, ...flags });
      for (const path of unread) warn(`${path} was skipped: unreadable, not UTF-8 or too large.`);
      if (!program.opts().json) console.error(`Files scanned: ${files}. Lines: ${lines}.`);
      const found = hits.map(
        ({ file, line, card, signal }) =>
          `${file}:${line}  ${card}${signal === 'use' ? '  (use)' : ''}`,
      );
      return { json: hits, text: found.join('\n') || 'Nothing matched.' };
    });

  program
    .command('explain')
    .description('list the cards on an error that is given on standard input')
    .serviceAction(async (call) => {
      const cards = await call('coach.explain', { output: await readError() });
      const blocks = cards.map(({ card, title, why, docs = '' }) =>
        `${title} (${card})\n\n${why}\n\n${docs}`.trim(),
      );
      const text = blocks.join('\n\n') || 'No card is about this error.';
      return { json: cards, text, sources: 'library' };
    });

  program
    .command('cards')
    .description('the cards that you were taught')
    .command('list')
    .description('list them, newest first')
    .option('--topic <topic>', 'only those on this topic')
    .option('--starred', 'only the starred ones')
    .serviceAction(async (call, flags: { topic?: string; starred?: boolean }) => {
      const cards = await call('coach.taught', flags);
      const rows = cards.map(({ day, topic, level, feedback, starred, title }) => [
        day,
        topic,
        level,
        feedback,
        starred ? `★ ${title}` : title,
      ]);
      const heading = ['Day', 'Topic', 'Level', 'Feedback', 'Title'];
      const text = table(heading, rows, 'There are no such cards.');
      return { json: cards, text, sources: 'cards' };
    });
}

/** The error is at the end of a long log, so only the end is kept. */
async function readError(): Promise<string> {
  if (process.stdin.isTTY) throw new UserError('Pipe the error in: npm test 2>&1 | etude explain');
  let tail = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    tail = (tail + String(chunk)).slice(-LONGEST_ERROR);
  }
  return tail;
}
