import * as z from 'zod';
import type { Lesson } from '../../formats/lessons/lesson';
import { mergeText } from '../../formats/merge/merge';
import { distinctSlugOf, slugOf } from '../../formats/words/slug';
import type { Context } from '../context';
import { allLessons, keyOf } from './records';

export const noteSchema = z.object({
  /** The lesson's key, so that a note still lands after the lesson has been closed. */
  lesson: z.string().regex(/^[a-z0-9-]+$/),
  milestone: z.string(),
  /** The text that the user began from. */
  base: z.string(),
  text: z.string(),
});
type Note = z.infer<typeof noteSchema>;
type NoteName = Pick<Note, 'lesson' | 'milestone'>;

export function readNote(context: Context, name: NoteName): string {
  const text = context.documents.read(pathOf(name)) ?? formerNote(context, name);
  return (text ?? '').replace(/\n$/, '');
}

/** What someone else wrote since the user began is kept. */
export function saveNote(context: Context, note: Note): string {
  const { base, text: ours } = note;
  const theirs = readNote(context, note);
  const isOursAlone = theirs === base || theirs === ours;
  const text = isOursAlone
    ? ours
    : (mergeText(base, ours, theirs)?.replace(/\n$/, '') ?? `${theirs}\n\n${ours}`);
  leaveFormerPath(context, note, titlesIn(context, note.lesson));
  writeNote(context, note, text);
  return text;
}

/**
 * Notes follow their milestones' new titles. `lesson` is as it was before the change. The note of a
 * milestone that has gone is added, under its title, to that of the next one, or else the last.
 */
export function moveNotes(
  context: Context,
  lesson: Lesson,
  titles: { from: string; to: string }[],
): void {
  const named = (milestone: string) => ({ lesson: keyOf(lesson), milestone });
  const before = [...new Set(lesson.milestones.map(({ title }) => title))];
  const after = titlesIn(context, keyOf(lesson));
  const newTitleOf = (title: string) =>
    titles.find(({ from }) => from === title)?.to ??
    after.find((each) => distinctSlugOf(each) === distinctSlugOf(title));
  for (const title of before) leaveFormerPath(context, named(title), before);

  const moves = before.flatMap((from, index) => {
    const to = before.slice(index).map(newTitleOf).find(Boolean) ?? after.at(-1) ?? from;
    const note = context.documents.read(pathOf(named(from)))?.replace(/\n$/, '');
    if (!note || distinctSlugOf(from) === distinctSlugOf(to)) return [];
    const isGone = newTitleOf(from) === undefined;
    const text = isGone ? `From the removed milestone “${from}”:\n\n${note}` : note;
    return { from, to, isGone, text };
  });
  for (const { from } of moves) context.documents.erase(pathOf(named(from)));
  for (const { to, text } of moves.sort((a, b) => Number(a.isGone) - Number(b.isGone))) {
    const present = context.documents.read(pathOf(named(to)))?.replace(/\n$/, '');
    writeNote(context, named(to), [present, text].filter(Boolean).join('\n\n'));
  }
}

/** Etude 0.2.0 filed a note under the plain slug, which several long titles can share. */
function formerNote(context: Context, name: NoteName, titles?: string[]): string | undefined {
  const slug = slugOf(name.milestone);
  if (slug === distinctSlugOf(name.milestone)) return undefined;
  const text = context.documents.read(fileOf(name.lesson, slug));
  if (text === undefined) return undefined;
  const isAnothers = (titles ?? titlesIn(context, name.lesson)).some(
    (title) => distinctSlugOf(title) === slug,
  );
  return isAnothers ? undefined : text;
}

/** Nothing says whose a shared note was, so each milestone that showed it gets a copy. */
function leaveFormerPath(context: Context, name: NoteName, titles: string[]): void {
  const text = formerNote(context, name, titles);
  if (text === undefined) return;
  const slug = slugOf(name.milestone);
  const paths = [name.milestone, ...titles.filter((title) => slugOf(title) === slug)]
    .map((milestone) => pathOf({ ...name, milestone }))
    .filter((path) => context.documents.read(path) === undefined);
  for (const path of paths) context.documents.write(path, text);
  if (paths.length > 0) context.documents.erase(fileOf(name.lesson, slug));
}

function titlesIn(context: Context, key: string): string[] {
  const lesson = allLessons(context).findLast(({ value }) => keyOf(value) === key)?.value;
  return lesson?.milestones.map(({ title }) => title) ?? [];
}

function writeNote(context: Context, name: NoteName, text: string): void {
  if (text === '') context.documents.remove(pathOf(name));
  else context.documents.write(pathOf(name), `${text}\n`);
}

function pathOf({ lesson, milestone }: NoteName): string {
  return fileOf(lesson, distinctSlugOf(milestone));
}

function fileOf(lesson: string, slug: string): string {
  return `notes/${lesson}/${slug}.md`;
}
