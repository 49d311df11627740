import { newNotebook, readNotebook, stampNotebook } from '../../formats/learner/notebook';
import type { Context } from '../context';

export const NOTEBOOK = 'notebook.md';

export function ensureNotebook(context: Context): void {
  if (notebookText(context).trim() !== '') return;
  context.documents.write(NOTEBOOK, newNotebook(updatedAt(context)));
}

/** Empty when there is no notebook. */
export function notebookText(context: Context): string {
  return context.documents.read(NOTEBOOK) ?? '';
}

export function notebookOf(context: Context) {
  return readNotebook(notebookText(context));
}

/** Writes nothing, not even a new notebook, when `change` changes nothing. */
export function patchNotebook(context: Context, change: (text: string) => string): void {
  const text = notebookText(context);
  const before = text.trim() === '' ? newNotebook(updatedAt(context)) : text;
  const after = change(before);
  if (after !== before) context.documents.write(NOTEBOOK, stampNotebook(after, updatedAt(context)));
}

function updatedAt({ now }: Context): string {
  return new Date(now).toISOString().replace(/\.\d+Z$/, 'Z');
}
