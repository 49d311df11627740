import type { Context } from '../context';
import { erasers } from './erasers';
import type { Erasure, Forgetting, Owned } from './erasers/eraser';
import { EVENTS, homeOf, parseLine, SESSIONS, topicOf, type Fields, type Held } from './held';
import { isSameProject, projectOf, type ProjectFields } from './identity';

/** The project that each recorded folder is in now, and the name that older versions gave it. */
export type Located = ReadonlyMap<string, ProjectFields & { formerName: string }>;

/** The folders that must be located, because their records have no identity. */
export function unlocatedFolders(context: Context, held: Held): string[] {
  const records = recordsOf(context, held).filter(({ projectId }) => projectId === undefined);
  return [...new Set(records.flatMap(({ folder }) => folder || []))];
}

/** By name. Records with nothing but a name are a project of their own, which has no id. */
export function listProjects(context: Context, held: Held, located: Located): ProjectFields[] {
  const named = recordsOf(context, held)
    .map((record) => identify(record, located))
    .filter(({ project }) => project);
  const distinct = [...new Map(named.map((each) => [JSON.stringify(each), each])).values()];
  // A project with a remote stands for the records from before it had one.
  const isLocal = ({ projectId, projectRoot }: ProjectFields) => Number(projectId === projectRoot);
  const order = ({ project, projectRoot = '\uffff' }: ProjectFields) => `${project} ${projectRoot}`;
  return distinct
    .sort((a, b) => isLocal(a) - isLocal(b))
    .filter((each, index, all) => all.findIndex((other) => isSameProject(each, other)) === index)
    .sort((a, b) => order(a).localeCompare(order(b)));
}

/** What forgetting these projects finds, and does to each file and to the store. */
export function planForgetting(
  context: Context,
  { held, located }: { held: Held; located: Located },
  projects: ProjectFields[],
) {
  const owns = (record: Owned) => {
    const own = identify(record, located);
    return !!own.project && projects.some((project) => isSameProject(project, own));
  };
  const found: Forgetting = {
    held,
    owns,
    snippets: new Set(),
    captures: new Set(),
    cards: new Map(),
  };
  const erasures = erasers.map(({ plan }) => plan(found, context));
  return {
    found,
    rewrite: (path: string, text: string) => rewriteFile(erasures, homeOf(path), text),
    eraseState: (context: Context) => erasures.forEach(({ state }) => state?.(context)),
  };
}

function recordsOf(context: Context, held: Held): Owned[] {
  return erasers.flatMap(({ records }) => records?.(held, context) ?? []);
}

/** A folder whose name differs from the record's holds another project now, so it is not used. */
function identify(record: Owned, located: Located): ProjectFields {
  const place = record.projectId === undefined ? located.get(record.folder ?? '') : undefined;
  const isProof = place && (record.project ?? place.formerName) === place.formerName;
  return projectOf(isProof ? place : record);
}

function rewriteFile(erasures: Erasure[], path: string, text: string): string | undefined {
  if (EVENTS.test(path)) {
    return rewriteLines(text, (first) =>
      erasures.reduce<Fields | undefined>(
        (left, { event }) => (left && event ? event(left) : left),
        first,
      ),
    );
  }
  if (SESSIONS.test(path)) {
    return rewriteLines(text, (first) =>
      erasures.reduce((left, { sessionLine }) => sessionLine?.(left, topicOf(path)) ?? left, first),
    );
  }
  if (!/\.md$/i.test(path)) return text;
  return erasures.reduce<string | undefined>(
    (left, { document }) => (left !== undefined && document ? document(path, left) : left),
    text,
  );
}

/** A line that is not changed stays byte for byte. */
function rewriteLines(text: string, change: (fields: Fields) => Fields | undefined): string {
  const lines = text.split('\n').flatMap((line) => {
    const fields = parseLine(line);
    const left = fields && change(fields);
    if (left === fields) return line;
    return left ? JSON.stringify(left) : [];
  });
  return lines.join('\n');
}
