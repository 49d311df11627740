import type { Track } from '../../formats/library/types';
import { readList } from '../../formats/markdown/notes';
import { stemsOf } from '../../formats/words/stems';
import { addDays, studyDay } from '../calendar';
import type { Context } from '../context';
import { closedLessons, logKind } from '../lessons/records';
import { findProfile } from '../profile';
import { knownTopics } from './catalog';

/** Something that the user said they lack. */
export interface Need {
  kind: 'gap' | 'fuzzy' | 'struggle';
  text: string;
  words: ReadonlySet<string>;
  /** The words of the lesson in which it came up. */
  lesson: ReadonlySet<string>;
}

const RECENT_DAYS = 90;

/** The profile's gaps, then what recent lessons left fuzzy or were a struggle, the newest first. */
export function needsOf(context: Context): Need[] {
  const fromDay = addDays(studyDay(context), -RECENT_DAYS);
  const logs = context.documents
    .records(logKind, { fromDay })
    .reverse()
    .map(({ value }) => value);
  const closed = closedLessons(context)
    .map(({ value }) => value)
    .filter((lesson) => (lesson.closed ?? '') >= fromDay);
  const recurring = readList(context.documents.read('insights.md') ?? '', 'Recurring Struggles');
  const themes = recurring.map((theme) => theme.replace(/ \(\d+ sessions?\b.*/s, ''));
  const needs = [
    ...describe('gap', findProfile(context)?.gaps ?? []),
    ...logs.flatMap((log) => describe('fuzzy', log.stillFuzzy, log.topicId, log.lesson)),
    ...closed.flatMap(({ stillFuzzy, topicId, title }) =>
      describe('fuzzy', stillFuzzy, topicId, title),
    ),
    ...logs.flatMap((log) => describe('struggle', log.struggledWith, log.topicId, log.lesson)),
    ...describe('struggle', themes),
  ];
  // A closed lesson and the insights repeat what the logs say.
  const seen = new Set<string>();
  return needs.filter(({ kind, text }) => !seen.has(kind + text) && seen.add(kind + text));
}

/** 3 when a need names one of the track's steps, 2 one of its themes, 1 only its topic, else 0. */
export function closeness(need: Need, track: Track, stepTitles: string[]): number {
  const says = (phrase: string) => hasAll(need.words, phrase);
  if (stepTitles.some((title) => need.text.includes(title))) return 3;
  if (track.tags.some(says) && mayBeAbout(need, track.topic)) return 2;
  return says(track.topic) ? 1 : 0;
}

export function namesTopic({ words, lesson }: Need, topic: string): boolean {
  return hasAll(words, topic) || hasAll(lesson, topic);
}

/** "Errors" in a lesson on Rust is no reason for a track on errors in JavaScript. */
function mayBeAbout(need: Need, topic: string): boolean {
  if (namesTopic(need, topic)) return true;
  if (need.lesson.size > 0) return false;
  return !knownTopics.some(({ id, group }) => group !== 'Craft' && hasAll(need.words, id));
}

function describe(kind: Need['kind'], texts: string[], ...about: (string | undefined)[]): Need[] {
  const lesson = new Set(stemsOf(about.join(' ')));
  return texts.map((text) => ({ kind, text, words: new Set(stemsOf(text)), lesson }));
}

function hasAll(words: ReadonlySet<string>, phrase: string): boolean {
  const wanted = stemsOf(phrase);
  return wanted.length > 0 && wanted.every((word) => words.has(word));
}
