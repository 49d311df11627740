import * as z from 'zod';
import { closeLesson, readLesson } from '../../../formats/lessons/lesson';
import { readLog } from '../../../formats/lessons/log';
import { freeName, shortHash, slugOf } from '../../../formats/words/slug';
import { studyDay } from '../../calendar';
import type { Context } from '../../context';
import { defineEvent, readEvents, recordEvent } from '../../events';
import { ARCHIVE, CURRENT, keyOf, lessonKind, logKind } from '../../lessons/records';
import { mergeEntries } from './shared-files';

/** A document of another learning folder, with the path that it has there. */
export interface Incoming {
  path: string;
  text: string;
}

/** `asideAt` is where their version went, when ours says something else. */
export type Outcome = 'imported' | 'skipped' | { asideAt: string };

/** So that a file which was imported and then edited here is not imported again. */
export const documentsImported = defineEvent(
  'documents.imported',
  z.object({ fingerprints: z.array(z.string()) }),
);

/** Adds documents, and overwrites none. Gives an outcome for each. */
export function mergeDocuments(context: Context, documents: Incoming[]): Outcome[] {
  const seen = new Set(
    readEvents(context, documentsImported).flatMap((event) => event.fingerprints),
  );
  const has = (path: string) => context.documents.read(path) !== undefined;
  // Those that need a new name go last, or they could take the name of one that is still to come.
  const order = documents.toSorted((a, b) => Number(has(a.path)) - Number(has(b.path)));
  const outcomes = new Map<Incoming, Outcome>();
  for (const document of order) {
    const isKnown = has(document.path) && seen.has(fingerprintOf(document));
    outcomes.set(document, isKnown ? 'skipped' : mergeDocument(context, document));
  }
  const fingerprints = documents
    .filter((document) => outcomes.get(document) !== 'skipped')
    .map(fingerprintOf);
  if (fingerprints.length > 0)
    recordEvent(context, documentsImported, { subject: 'import', fingerprints });
  return documents.map((document) => outcomes.get(document) ?? 'skipped');
}

/** Appends the lines that are not here yet, and returns how many. An event is known by its id. */
export function mergeLines(
  context: Context,
  path: string,
  lines: { text: string; event?: string }[],
): number {
  const known = new Set(context.lines.read(path));
  const added = lines.filter(
    ({ text, event }) => !known.has(text) && !(event && context.lines.hasEvent(event)),
  );
  for (const { text } of added) context.lines.append(path, text);
  return added.length;
}

function mergeDocument(context: Context, document: Incoming): Outcome {
  const { path, text } = document;
  const ours = context.documents.read(path);
  if (ours === text || text.trim() === '') return 'skipped';
  if (lessonKind.paths.test(path)) return mergeLesson(context, document);
  if (logKind.paths.test(path)) return mergeLog(context, document);
  if (!ours?.trim()) return add(context, path, text);

  if (!mergeEntries(context, path, text)) return setAside(context, document);
  return context.documents.read(path) === ours ? 'skipped' : 'imported';
}

/** One lesson is active at a time, so theirs arrives postponed when we have one. */
function mergeLesson(context: Context, document: Incoming): Outcome {
  const { path, text } = document;
  const lesson = readLesson(text).value;
  if (!lesson) return setAside(context, document);
  const twins = context.documents
    .records(lessonKind, { key: slugOf(lesson.title) })
    .filter(({ value }) => keyOf(value) === keyOf(lesson));
  // A folder may hold one lesson twice: active, and as it was when it was postponed.
  const rivals = twins.filter((twin) => path === CURRENT || twin.path !== CURRENT);
  if (rivals.some((rival) => context.documents.read(rival.path) === text)) return 'skipped';
  if (rivals.length > 0) return setAside(context, document);
  if (context.documents.read(path) === undefined) return add(context, path, text);
  if (path !== CURRENT) return addBeside(context, path.replace(/\.md$/, ''), text);

  const closed = studyDay(context);
  const { sessions, keyLearnings, stillFuzzy } = lesson;
  const closing = { status: 'postponed', closed, sessions, keyLearnings, stillFuzzy } as const;
  const archived = lesson.status === 'in_progress' ? closeLesson(text, closing) : text;
  return addBeside(context, `${ARCHIVE}${closed}-${slugOf(lesson.title)}`, archived);
}

/** A second version of one session's log must not count as a second session. */
function mergeLog(context: Context, document: Incoming): Outcome {
  const { path, text } = document;
  const { date, lesson, sessionNumber } = readLog(text, path.slice('logs/'.length)).value;
  const sameDay = context.documents.records(logKind, { fromDay: date, toDay: date });
  if (sameDay.some((log) => context.documents.read(log.path) === text)) return 'skipped';
  if (context.documents.read(path) === undefined) return add(context, path, text);
  const isTwin = sameDay.some(
    ({ value }) => value.lesson === lesson && value.sessionNumber === sessionNumber,
  );
  return isTwin ? setAside(context, document) : addBeside(context, `logs/${date}`, text);
}

function setAside(context: Context, { path, text }: Incoming): Outcome {
  const asideAt = `imports/versions/${shortHash(text)}/${path}`;
  if (context.documents.read(asideAt) !== undefined) return 'skipped';
  context.documents.write(asideAt, text);
  return { asideAt };
}

function addBeside(context: Context, base: string, text: string): Outcome {
  const name = freeName(base, (each) => context.documents.read(`${each}.md`) !== undefined);
  return add(context, `${name}.md`, text);
}

function add(context: Context, path: string, text: string): Outcome {
  context.documents.write(path, text);
  return 'imported';
}

function fingerprintOf({ path, text }: Incoming): string {
  return shortHash(path) + shortHash(text);
}
