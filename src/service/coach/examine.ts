import { basename } from 'node:path';
import * as z from 'zod';
import { snippetOf } from '../../core/coach/changes';
import type { Place } from '../../core/coach/records';
import type { FileChange } from '../../core/coach/tally';
import type { Work } from '../../core/coach/work';
import { languageOf } from '../../formats/code/languages';
import { parsableOf } from '../../formats/code/parsable';
import type { CodeHit, Matcher } from '../../library/triggers';

export const diagnosticsSchema = z
  .array(z.object({ source: z.string(), code: z.string(), line: z.number().int().min(1) }))
  .default([]);

interface Source {
  file: string;
  text: string;
  /** The lines to look at, counted from 1. */
  lines: number[];
  diagnostics?: z.infer<typeof diagnosticsSchema>;
}

export interface Examined {
  hits: Work['hits'];
  touch: Work['touches'][number];
  change: FileChange;
}

/** Matches the triggers on some lines of a file. `occasion` begins the sentence on what prompted it. */
export async function examine(
  matcher: Matcher,
  source: Source,
  { project, occasion }: { project: Place; occasion: string },
): Promise<Examined | undefined> {
  const { file, text, lines } = source;
  const language = languageOf(file);
  if (!language || lines.length === 0) return undefined;
  const all = text.split('\n');
  const place = { ...project, file, prompt: `${occasion} ${basename(file)}` };
  const found = await findHits(matcher, source);
  const textAt = (line: number) => all[line - 1] ?? '';
  return {
    hits: found.map(({ card, trigger, line, endLine, signal }) => ({
      card,
      place: {
        ...place,
        trigger,
        line,
        snippet: snippetOf(all, line, endLine),
        ...(signal === 'use' && { signal }),
      },
    })),
    touch: { topic: language.topic, lines: lines.length, place },
    change: {
      file,
      language: language.name,
      lines: lines.map(textAt),
      hits: found
        .filter(({ signal }) => signal === 'mistake')
        .map(({ card, line }) => ({ card, text: textAt(line) })),
    },
  };
}

export function workOf(source: Work['source'], files: Examined[]): Work {
  return {
    source,
    hits: files.flatMap(({ hits }) => hits),
    touches: files.map(({ touch }) => touch).sort((a, b) => b.lines - a.lines),
  };
}

/** A pattern and a diagnostic that point at one line for one card are one hit, and a mistake wins. */
async function findHits(matcher: Matcher, source: Source): Promise<CodeHit[]> {
  const { file, text, lines, diagnostics = [] } = source;
  const code = parsableOf(file, text);
  const patterns = code ? await matcher.matchCode(code.grammar, code.text, lines) : [];
  const reported = diagnostics
    .filter(({ line }) => lines.includes(line))
    .flatMap(({ source, code, line }) =>
      matcher
        .matchDiagnostic(source, code)
        .map((hit) => ({ ...hit, line, endLine: line, signal: 'mistake' as const })),
    );
  const isUse = ({ signal }: CodeHit) => signal === 'use';
  const hits = [...patterns.filter(isUse), ...reported, ...patterns.filter((hit) => !isUse(hit))];
  return [...new Map(hits.map((hit) => [`${hit.card} ${hit.line}`, hit])).values()];
}
