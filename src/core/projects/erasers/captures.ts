import {
  readCapture,
  readFolder,
  relatedLinks,
  type Capture,
} from '../../../formats/captures/capture';
import { patchHeader } from '../../../formats/header/header';
import { findSection, spliceLines } from '../../../formats/markdown';
import { readTrails, saveTrails } from '../../captures/fixes';
import { retireId } from '../../captures/ids';
import { ignored, seen, SEEN_AGAIN } from '../../captures/records';
import { cardIdOf } from '../../captures/study';
import type { Held } from '../held';
import { dropping, type Eraser, type Forgetting, type Owned } from './eraser';

const CAPTURES = /^vault\/learnings\/.+\.md$/i;

/** A project's captures with their events, and its traces in the captures of others. */
export const captures: Eraser = {
  records(held) {
    const all = heldCaptures(held);
    return [...all, ...sightings(held, all)];
  },

  plan(forgetting) {
    const { held, owns } = forgetting;
    const all = heldCaptures(held);
    const [gone, kept] = [all.filter(owns), all.filter((capture) => !owns(capture))];
    // Older versions gave a deleted capture's id to the next, which may be another project's.
    const only = (pick: (capture: Capture) => string | undefined) => {
      const shared = new Set(kept.map(pick));
      return new Set(gone.flatMap((each) => pick(each) ?? []).filter((it) => !shared.has(it)));
    };
    const [ids, keys] = [only(({ id }) => id), only(({ patternKey }) => patternKey)];
    for (const title of only(({ title }) => title)) forgetting.captures.add(title);
    for (const capture of gone) {
      forgetting.cards.set(cardIdOf(capture), { title: '', summary: '' });
    }

    const events = sightings(held, all);
    const clean = cleanerOf(forgetting, events, ids);
    return {
      event: dropping([
        ...events.filter((event) => owns(event) || ids.has(event.capture ?? '')),
        ...held.events(ignored).filter(({ subject }) => keys.has(subject)),
      ]),
      document(path, text) {
        const [capture] = CAPTURES.test(path) ? captureIn({ path, text }) : [];
        if (!capture) return text;
        return owns(capture) ? undefined : clean(capture, text);
      },
      state(context) {
        const paths = new Set(gone.filter(({ id }) => ids.has(id)).map(({ path }) => path));
        const trails = readTrails(context).filter((it) => !owns(it) && !paths.has(it.path));
        saveTrails(context, trails);
        for (const id of ids) retireId(context, id);
      },
    };
  },
};

function cleanerOf({ owns }: Forgetting, events: ReturnType<typeof sightings>, ids: Set<string>) {
  const [theirs, others] = [events.filter(owns), events.filter((event) => !owns(event))];
  const theirTasks = new Set(theirs.map(({ task }) => task));
  const isTheirs = (task: string, { id, project }: Capture) => {
    if (task.startsWith('lesson/')) return false;
    if (others.some((event) => event.task === task && event.capture === id)) return false;
    const [name] = task.split('@');
    return theirTasks.has(task) || (name !== project && owns({ project: name }));
  };
  return (capture: Capture, text: string): string => {
    const related = capture.related.filter((id) => !ids.has(id));
    const tasks = capture.tasks.filter((task) => !isTheirs(task, capture));
    const changes = {
      ...(related.length < capture.related.length && { related: relatedLinks(related) }),
      ...(tasks.length < capture.tasks.length && { tasks }),
    };
    const patched = Object.keys(changes).length > 0 ? patchHeader(text, changes) : text;
    // Older versions wrote any project's repeats under "Seen again". The section goes only if
    // every repeat came from the forgotten project.
    const isOfIt = (event: (typeof events)[number]) => event.capture === capture.id;
    const isOnlyTheirs = theirs.some(isOfIt) && others.filter(isOfIt).length <= 1;
    const section = isOnlyTheirs ? findSection(patched, SEEN_AGAIN) : undefined;
    if (!section) return patched;
    return spliceLines(patched, section.line, section.endLine - section.line + 1, []);
  };
}

function heldCaptures(held: Held) {
  return held.documents(CAPTURES).flatMap(captureIn);
}

function captureIn({ path, text }: { path: string; text: string }) {
  const { value } = readCapture(text, path.slice(path.lastIndexOf('/') + 1));
  return value ? [{ ...value, path, folder: value.project && readFolder(text) }] : [];
}

/** An older event has only a project's name. It takes the folder of its capture of that name. */
function sightings(held: Held, all: (Capture & Owned)[]) {
  const folders = new Map(all.map(({ id, project, folder }) => [`${id} ${project}`, folder]));
  return held
    .events(seen)
    .map((event) => ({ ...event, folder: folders.get(`${event.capture} ${event.project}`) }));
}
