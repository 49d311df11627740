import { join } from 'node:path';
import * as z from 'zod';
import { isForeign } from '../../core/coach/foreign';
import { subjectWords } from '../../core/lessons/matching';
import { linkedStep } from '../../core/lessons/steps';
import { isDisabledAt } from '../../core/projects';
import { isTest } from '../../formats/code/tests';
import { languageOf } from '../../formats/code/languages';
import { parsableOf } from '../../formats/code/parsable';
import { shorten } from '../../formats/words/shorten';
import { createMatcher } from '../../library/triggers';
import type { Host } from '../host';
import { listProject } from '../setup/detect-stack';
import { projectsAmong } from '../setup/stack';
import type { Control } from '../task';
import { looksGenerated, readSource } from './sources';

export const placesRequest = z.object({
  folders: z.array(z.string()),
  title: z.string(),
  /** Of the lesson's milestones, the links to cards. */
  links: z.array(z.string()),
  most: z.int().min(1).default(6),
});

export interface CodePlace {
  file: string;
  /** Relative to its project. */
  path: string;
  line: number;
  endLine: number;
  code: string;
  /** The title of the card that matched. Without one, the line imports what the subject names. */
  about?: string;
}

const limits = { files: 1500, characters: 3_000_000, placesAnIdea: 3 };
const IMPORT = /^\s*(import|from|use|using|require)\b|\brequire\(|^} from |^\t(\w+ )?"[\w./-]+"$/;

/** Lines of the user's projects on which a lesson's subject can be studied. Nothing is stored. */
export async function findPlaces(
  host: Host,
  { folders, title, links, most }: z.infer<typeof placesRequest>,
  { signal }: Control,
): Promise<CodePlace[]> {
  const cards = host
    .read((context) => links.flatMap((link) => linkedStep(context, link) ?? []))
    .filter((step) => step.kind === 'card');
  const matcher = createMatcher(cards);
  const grammars = cards.flatMap(({ triggers }) =>
    triggers.flatMap((trigger) => (trigger.kind === 'code' ? trigger.languages : [])),
  );
  const words = subjectWords(title);
  const titles = new Map(cards.map(({ id, title }) => [id, title]));
  const places: CodePlace[] = [];
  const hasRoomFor = (about?: string) =>
    places.filter((place) => place.about === about).length < limits.placesAnIdea;
  try {
    for await (const { text, ...source } of sourcesOf(host, folders, signal)) {
      const lines = text.split('\n');
      const code = parsableOf(source.file, text);
      const isMatchable = code && grammars.includes(code.grammar);
      const hits = isMatchable ? await matcher.matchCode(code.grammar, code.text) : [];
      const spans = hits.map(({ card, line, endLine }) => ({
        line,
        endLine,
        about: titles.get(card),
      }));
      const line = lines.findIndex((each) => imports(each, words)) + 1;
      if (line > 0) spans.push({ line, endLine: lines.length, about: undefined });
      const found = spans.find(({ about }) => hasRoomFor(about));
      if (!found) continue;
      places.push({ ...source, ...found, code: shorten(lines[found.line - 1]?.trim() ?? '', 160) });
      if (places.length === most) break;
    }
    return places;
  } finally {
    matcher.dispose();
  }
}

function imports(line: string, words: string[]): boolean {
  if (words.length === 0 || !IMPORT.test(line)) return false;
  const named = subjectWords(line);
  return words.every((word) => named.includes(word));
}

/** Tests come last, since the rest has more to teach. */
async function* sourcesOf(host: Host, folders: string[], signal: AbortSignal) {
  let room = limits.characters;
  for (const folder of projectsAmong(host, folders)) {
    const paths = (await listProject(folder, signal)).files
      .map(({ path }) => path)
      .filter((path) => languageOf(path) && !isForeign(path))
      .sort((a, b) => Number(isTest(a)) - Number(isTest(b)));
    for (const path of paths.slice(0, limits.files)) {
      signal.throwIfAborted();
      const file = join(folder, path);
      if (host.read((context) => isDisabledAt(context, file))) continue;
      const text = await readSource(file);
      if (text === undefined || looksGenerated(text)) continue;
      if ((room -= text.length) < 0) return;
      yield { file, path, text };
    }
  }
}
