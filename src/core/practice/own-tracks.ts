import { readLibraryItem } from '../../formats/library/read-item';
import { findItem } from '../cards/library';
import type { Context } from '../context';
import type { DocumentKind } from '../document-kind';

/** Indexed apart from the user's cards, which may be thousands, since it is read after every change. */
export const ownStepKind: DocumentKind<{ id: string; line: number }> = {
  name: 'own-step',
  version: 1,
  paths: /^cards\/.+\.md$/i,
  index(text, path) {
    const item = /^\W*kind\W+track/im.test(text) ? readLibraryItem(text, path).value : undefined;
    if (item?.kind !== 'track') return { value: [], problems: [] };
    const lines = text.split('\n').map((line) => line.split(/[\s`]+/));
    const lineOf = (id: string) => lines.findLastIndex((words) => words.includes(id)) + 1 || 1;
    return { value: item.steps.map((id) => ({ value: { id, line: lineOf(id) } })), problems: [] };
  },
};

/** Steps of the user's own tracks that name nothing. No file can tell that by itself. */
export function ownTrackProblems(context: Context) {
  return context.documents
    .records(ownStepKind)
    .filter(({ value }) => (findItem(context, value.id)?.item.kind ?? 'track') === 'track')
    .map(({ path, value: { id, line } }) => ({
      path,
      line,
      message: `No card or exercise has the id "${id}".`,
    }));
}
