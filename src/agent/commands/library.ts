import type { EtudeCommand } from '../command';
import { table } from '../output';

export function registerLibrary(program: EtudeCommand): void {
  const library = program.command('library').description('cards, exercises and tracks');

  library
    .command('list')
    .description('list the built-in library and your own additions')
    .serviceAction(async (call) => {
      const items = await call('cards.library');
      const rows = items.map((item) => [item.id, item.kind, item.topic, item.level, item.title]);
      const text = table(['Id', 'Kind', 'Topic', 'Level', 'Title'], rows, 'The library is empty.');
      return { json: items, text, sources: 'library' };
    });

  library
    .command('answer <card> <question> <text>')
    .description('grade a typed answer to a question, and record nothing')
    // An answer such as `--cached` is text, and no flag.
    .allowUnknownOption()
    .serviceAction(async (call, card: string, question: string, typed: string) => {
      const grade = await call('cards.tryAnswer', { card, question, text: typed });
      const text = `${grade.correct ? 'Correct' : 'Not quite'}. Expected:\n${grade.expected}`;
      return { json: grade, text, sources: 'library' };
    });
}
