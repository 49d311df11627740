import type { ResultOf } from '../../service/api';
import { exportPath, FORCE, type EtudeCommand } from '../command';

export function registerReview(program: EtudeCommand): void {
  const review = program.command('review').description('questions under spaced review');

  review
    .command('due')
    .description('count the questions to review today')
    .serviceAction(async (call) => {
      const due = await call('review.due');
      return { json: due, text: describeDue(due), sources: 'cards' };
    });

  review
    .command('export <file>')
    .description('write the questions to a text file that Anki imports')
    .option(...FORCE)
    .serviceAction(async (call, file: string, flags: { force?: boolean }) => {
      const written = await call('review.export', { file: exportPath(file, flags) });
      const text = `Wrote ${written.file}. Questions: ${written.questions}. In Anki, import it with a note type that has a front and a back, such as Basic.`;
      return { json: written, text };
    });
}

function describeDue({ total, due, new: fresh, retry, held }: ResultOf<'review.due'>): string {
  const today =
    total === 0
      ? 'Nothing to review today.'
      : `${total} to review today: ${due} due, ${fresh} new, ${retry} to try again.`;
  return held === 0 ? today : `${today} Over the daily limits: ${held}.`;
}
