import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ResultOf } from '../../service/api';
import { serviceAction } from '../action';
import { SOURCES } from '../warnings';

export function registerReview(program: Command): void {
  const review = program.command('review').description('questions under spaced review');

  review
    .command('due')
    .description('count the questions to review today')
    .action(serviceAction((call) => call('review.due'), describeDue, SOURCES.cards));

  review
    .command('export <file>')
    .description('write the questions to a text file that Anki imports')
    .action(
      serviceAction(
        (call, file: string) => call('review.export', { file: resolve(file) }),
        ({ file, questions }) => `Wrote ${file}. Questions: ${questions}.`,
      ),
    );
}

function describeDue({ total, due, new: fresh, retry, held }: ResultOf<'review.due'>): string {
  const today =
    total === 0
      ? 'Nothing to review today.'
      : `${total} to review today: ${due} due, ${fresh} new, ${retry} to try again.`;
  return held === 0 ? today : `${today} Over the daily limits: ${held}.`;
}
