import { scanLines } from '../markdown';

export interface GitConflict {
  /** Of the first marker. */
  line: number;
  /** The whole text as the checked-out branch has it, and as the other has. */
  current: string;
  incoming: string;
}

type Part = 'both' | 'current' | 'base' | 'incoming';

/** For each part, the markers that may end it. `base` is there in Git's diff3 and zdiff3 styles. */
const NEXT: Record<Part, Record<string, Part>> = {
  both: { '<': 'current' },
  current: { '|': 'base', '=': 'incoming' },
  base: { '=': 'incoming' },
  incoming: { '>': 'both' },
};
const MARKER = /^(?:(?:<{7}|\|{7}|>{7})(?: .*)?|={7})$/;

export function isGitMarker(line: string): boolean {
  return MARKER.test(line);
}

/** The two sides of an unfinished merge. Markers that start in a code fence are an example. */
export function readGitConflict(text: string): GitConflict | undefined {
  if (!text.includes('<<<<<<<')) return undefined;
  const [current, incoming]: [string[], string[]] = [[], []];
  let part: Part = 'both';
  let first: number | undefined;
  for (const { text: line, number, kind } of scanLines(text)) {
    const canMark: boolean = isGitMarker(line) && (part !== 'both' || kind !== 'code');
    const next: Part | undefined = canMark ? NEXT[part][line.charAt(0)] : undefined;
    if (next) {
      first ??= number;
      part = next;
      continue;
    }
    if (part === 'both' || part === 'current') current.push(line);
    if (part === 'both' || part === 'incoming') incoming.push(line);
  }
  if (first === undefined || part !== 'both') return undefined;
  return { line: first, current: current.join('\n'), incoming: incoming.join('\n') };
}
