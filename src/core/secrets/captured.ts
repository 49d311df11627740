import { readCapture, readFolder } from '../../formats/captures/capture';
import { fences } from '../../formats/markdown/lines';
import { errorKeyOf, titleKeyOf } from '../../formats/captures/pattern-key';
import { mapTexts, removeSecrets, secretsIn, valueRemover } from '../../formats/secrets';
import { slugOf } from '../../formats/words/slug';
import { captureKind } from '../captures/records';
import { AGENT, TERMINAL } from '../captures/recurrence';
import { cardPlaced } from '../coach/records';
import { parseLine, type Fields } from '../projects/held';

/** What today's rule finds in the commands, output and snippets that Etude stored earlier. */
export type Findings = ReturnType<typeof noFindings>;

/** Where Etude repeats a capture or a snippet. The user's notes and summaries are not among them. */
const REPEATS = /^(?:vault\/learnings|cards|reports|lessons)\/|^(?:insights|backlog)\.md$/;
const QUOTING_EVENT = /"type": ?"(?:capture\.|card\.(?:placed|taught))/;
const FROM_SELECTION = /^From .+:\d[\d–-]*\.$/m;

export function noFindings() {
  return {
    /** The files that secrets were found in. */
    paths: new Set<string>(),
    values: new Set<string>(),
    /** Pattern keys that were made from a title with a secret, and what each becomes. */
    keys: new Map<string, string>(),
    /** Where captured commands ran, and so where a rule may have been promoted to. */
    folders: new Set<string>(),
    /** The name of each skill made from a capture, and that name without a secret. */
    skills: new Map<string, string>(),
  };
}

export function examine(findings: Findings, path: string, text: string): void {
  const parts = capturedParts(path, text);
  const values = parts.flatMap(secretsIn);
  for (const value of values) findings.values.add(value);
  if (parts.some((part) => removeSecrets(part) !== part)) findings.paths.add(path);

  const capture = captureIn(path, text);
  if (!capture) return;
  const { kind, title, patternKey, skill } = capture;
  const folder = readFolder(text);
  if (folder) findings.folders.add(folder.replace(/\\([\W_])/g, '$1'));
  const unnamed = (name: string, value: string) => name.replace(slugOf(value), 'removed');
  const inTitle = values.filter((value) => title.includes(value));
  if (skill) findings.skills.set(skill, inTitle.reduce(unnamed, skill));
  const cleanTitle = valueRemover(values)(title);
  if (patternKey && cleanTitle !== title)
    findings.keys.set(patternKey, (kind === 'error' ? errorKeyOf : titleKeyOf)(cleanTitle));
}

/** Gives a file of the learning folder, or a line of its events, without what was found. */
export function cleanerOf({ values, keys, skills }: Findings) {
  // A password that is a plain word is removed only where it was found, not from every file.
  const withoutValues = valueRemover([...values].filter((value) => !/^[A-Z]?[a-z]+$/.test(value)));
  const cleanEvent = (line: string) => {
    const event = eventIn(line);
    if (!event) return line;
    const own = valueRemover(quotedIn(event).flatMap(secretsIn));
    const quoted = new Set(quotedIn(event));
    const { id, taught, ...rest } = event;
    const cleaned = mapTexts(
      rest,
      (text) => keys.get(text) ?? withoutValues(quoted.has(text) ? own(removeSecrets(text)) : text),
    );
    const isSame = JSON.stringify(cleaned) === JSON.stringify(rest);
    return isSame ? line : JSON.stringify({ id, ...cleaned, taught });
  };
  return (path: string, text: string): string => {
    if (path.startsWith('events/')) return text.split('\n').map(cleanEvent).join('\n');
    if (!REPEATS.test(path)) return text;
    const parts = capturedParts(path, text);
    const cleaned = parts
      .reduce((left, part) => left.replaceAll(part, () => removeSecrets(part)), text)
      .replace(/(?<=^pattern-key: *["']?)[^\s"']+/m, (key) => keys.get(key) ?? key)
      .replace(/(?<=^skill: *["']?)[^\s"']+/m, (name) => skills.get(name) ?? name);
    const body = bodyOf(cleaned);
    const header = cleaned.slice(0, cleaned.length - body.length);
    return withoutValues(header + valueRemover(parts.flatMap(secretsIn))(body));
  };
}

/** What came from a terminal, an editor or an agent, and not from the user's own typing. */
function capturedParts(path: string, text: string): string[] {
  if (path.startsWith('events/'))
    return text.split('\n').flatMap((line) => quotedIn(eventIn(line)));
  const capture = captureIn(path, text);
  if (capture?.agent === AGENT || capture?.source === TERMINAL) return [bodyOf(text)];
  const isQuoting = capture ?? (path.startsWith('cards/') && FROM_SELECTION.test(text));
  return isQuoting ? fences(text).map(({ content }) => content) : [];
}

function captureIn(path: string, text: string) {
  return captureKind.paths.test(path)
    ? readCapture(text, path.replace(/.*\//, '')).value
    : undefined;
}

function bodyOf(text: string): string {
  return text.replace(/^---\r?\n[^]*?\n---\r?\n/, '');
}

/** Skips a line that cannot be read, which the Problems view already names. */
function eventIn(line: string): Fields | undefined {
  return QUOTING_EVENT.test(line) ? parseLine(line) : undefined;
}

function quotedIn(event: Fields | undefined): string[] {
  if (event?.type !== cardPlaced.type) return [];
  return [event.prompt, event.snippet, event.repository].filter((text) => typeof text === 'string');
}
