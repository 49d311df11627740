import * as z from 'zod';
import { UserError } from '../../calls/errors';
import {
  addAnswer,
  addToSection,
  CAPTURE_KINDS,
  readAnswer,
  type CaptureDraft,
} from '../../formats/captures/capture';
import { readFailure } from '../../formats/terminal/failure';
import { escapeText, writeFence } from '../../formats/markdown';
import { errorKeyOf, titleKeyOf } from '../../formats/captures/pattern-key';
import { removeSecretsFromAll } from '../../formats/secrets';
import { slugOf } from '../../formats/words/slug';
import type { Context } from '../context';
import { recordEvent } from '../events';
import { optionalLine, requiredLine } from '../inputs';
import { isDisabledAt } from '../projects';
import { projectFields, projectOf } from '../projects/identity';
import { isInside } from '../projects/inside';
import type { Incoming } from './importing';
import {
  author,
  listCaptures,
  requireCapture,
  seen,
  SEEN_AGAIN,
  textAt,
  type ListedCapture,
} from './records';
import { AGENT, countRepeat, createCapture, findOriginal, taskOf } from './recurrence';

const prose = z.string().max(100_000).optional();
const word = optionalLine.optional();

export const captureNote = z.object({
  kind: z.enum(CAPTURE_KINDS),
  title: requiredLine('The title'),
  /** What happened, the error's output, or why the feature is wanted. */
  details: prose,
  /** What was learned, the fix, or how the feature could be built. */
  fix: prose,
  /** Why it matters, or an error's root cause. */
  why: prose,
  command: prose,
  priority: z.enum(['low', 'medium', 'high', 'critical']).optional(),
  complexity: z.enum(['simple', 'medium', 'complex']).optional(),
  category: word,
  area: word,
  patternKey: word,
  tags: z.array(z.string().max(100)).max(20).default([]),
  /** `place` is a file with its lines, such as `src/cart.ts:12-14`. */
  selection: z
    .object({ text: prose, place: z.string(), language: z.string().default('') })
    .optional(),
  ...projectFields.shape,
  branch: z.string().optional(),
  folder: z.string().optional(),
  by: author.default('user'),
});
type CaptureNote = z.output<typeof captureNote>;

/** Who logged a capture and where. `id` is for its event, which is then recorded only once. */
type Report = Pick<CaptureNote, 'by' | 'fix' | 'folder'> & { task?: string; id?: string };

/** Adds a capture, or counts it as a repeat of one that is there. */
export function logCapture(context: Context, given: CaptureNote) {
  const { branch, folder } = given;
  const note = { ...removeSecretsFromAll(given), ...projectOf(given), branch, folder };
  if (note.folder !== undefined && isDisabledAt(context, note.folder)) {
    throw new UserError('Etude is disabled in this workspace, so nothing is captured here.');
  }
  return addOrCount(context, draftOf(note), { ...note, task: taskOf(context, note) });
}

/** Takes an agent's learnings, each once however often it is handed in. Returns their captures. */
export function addLearned(context: Context, learnings: readonly Incoming[]): ListedCapture[] {
  const paths = learnings.flatMap((draft) => {
    const id = `seen-${draft.origin}`;
    const imported = listCaptures(context).find(({ origin }) => origin === draft.origin);
    if (imported ?? context.lines.hasEvent(id)) {
      const known = imported ?? findOriginal(context, draft);
      if (known) return known.path;
    }
    const fix = draft.sections['What was learned'];
    return addOrCount(context, draft, { by: 'agent', fix, task: draft.project, id }).capture.path;
  });
  return [...new Set(paths)].map((path) => requireCapture(context, path));
}

function addOrCount(context: Context, draft: CaptureDraft, { by, fix, folder, task, id }: Report) {
  const occurrence = { instant: context.now, task };
  const repeated = (path: string) => withRepeat(textAt(context, path), draft, fix);
  // What holds in one project may be wrong in another, so a repeat adds no text across projects.
  const original = findOriginal(context, draft, ({ path }) => {
    const isInWorkspace = [folder, draft.projectRoot].some((root) => root && isInside(root, path));
    return !draft.project || isInWorkspace || repeated(path) === textAt(context, path);
  });
  // A repeat makes no file, but what the user or agent wrote with it must not be lost.
  if (original) context.documents.write(original.path, repeated(original.path));
  const capture = original
    ? countRepeat(context, original.path, occurrence)
    : createCapture(context, draft, occurrence);
  const sighting = { id, subject: capture.patternKey ?? capture.id, capture: capture.id, by };
  recordEvent(context, seen, { ...sighting, ...projectOf(draft), ...occurrence });
  return { capture, isRepeat: original !== undefined };
}

function withRepeat(text: string, { kind, title, sections }: CaptureDraft, fix?: string): string {
  // A learning's answer becomes a rule, and a second one may say the opposite.
  const isAnswered = kind === 'learning' && readAnswer(text, kind) !== '';
  const answered = fix && !isAnswered ? addAnswer(text, kind, fix) : text;
  const parts = [escapeText(title), ...Object.values(sections)];
  const news = [...new Set(parts)].filter((part) => part && !answered.includes(part.trim()));
  return news.length > 0 ? addToSection(answered, SEEN_AGAIN, news.join('\n\n')) : answered;
}

function draftOf(note: CaptureNote): CaptureDraft {
  const { kind, title, priority, complexity, area } = note;
  const failure =
    kind === 'error' ? readFailure(note.command ?? '', note.details ?? '') : undefined;
  const ownKey = failure?.isExplained
    ? failure.patternKey
    : (failure ? errorKeyOf : titleKeyOf)(title);
  const tags = note.tags.filter((tag) => tag.trim() !== '').map(slugOf);
  const usual = { learning: 'best_practice', error: failure?.category, feature: undefined }[kind];
  return {
    ...{ kind, title, priority, complexity, ...projectOf(note) },
    area: area || undefined,
    category: note.category || usual,
    agent: note.by === 'agent' ? AGENT : 'user',
    patternKey: note.patternKey ? titleKeyOf(note.patternKey) : ownKey,
    tags: [...new Set([...tags, ...(failure?.tags ?? [])])],
    sections: sectionsOf(note),
  };
}

function sectionsOf({ kind, title, details, fix, why, command, selection }: CaptureNote) {
  const join = (...parts: (string | undefined)[]) => parts.filter(Boolean).join('\n\n');
  const code = selection?.text && writeFence(selection.text, selection.language);
  const attached = selection && join(escapeText(`In ${selection.place}`), code);
  switch (kind) {
    case 'learning':
      return {
        'What happened': join(details, attached),
        'What was learned': fix || title,
        'Why it matters': why,
      };
    case 'error':
      return {
        Command: command && writeFence(command, 'sh'),
        Error: join(details && writeFence(details, 'text'), attached),
        'Root Cause': why,
        Fix: fix,
      };
    case 'feature':
      return {
        'Requested capability': title,
        'User context': join(details, why, attached),
        'Suggested implementation': fix,
      };
  }
}
