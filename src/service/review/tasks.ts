import { writeFile } from 'node:fs/promises';
import * as z from 'zod';
import { ankiNotes } from '../../core/review/anki-notes';
import { UserError } from '../../calls/errors';
import { causeOf } from '../../mirror/disk';
import { task } from '../task';

export const reviewTasks = {
  /** Writes the questions under review to a text file that Anki imports. */
  export: task(z.object({ file: z.string() }), async (host, { file }) => {
    const notes = host.read(ankiNotes);
    if (notes.length === 0) throw new UserError('There are no questions yet. Read a card first.');
    const { writeAnkiNotes } = await import('../../formats/exchange/anki.entry');
    await writeFile(file, writeAnkiNotes(notes)).catch((error: unknown) => {
      throw new UserError(`${file} could not be written: ${causeOf(error)}.`);
    });
    return { file, questions: notes.length };
  }),
};
