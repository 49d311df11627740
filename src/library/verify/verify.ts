import { readFileSync } from 'node:fs';
import type { LibraryEntry } from '../../core/context';
import { readOutline } from '../../formats/library/outline';
import type { Problem } from '../../formats/files/parsed';
import type { FileProblem } from '../load';
import type { Bench } from '../run/runner';
import { createMatcher, type Matcher } from '../triggers';
import { claimsOf, type Claim } from './claims';
import { forEachAtOnce, runPrograms } from './run-programs';
import { verifyBreaks } from './verify-breaks';
import { verifyExercise } from './verify-exercise';
import { verifyTriggers } from './verify-triggers';

/** Runs what the entries claim, and gives each claim that is false. Only for files that you trust. */
export async function verifyEntries(entries: LibraryEntry[], bench: Bench): Promise<FileProblem[]> {
  const problems: FileProblem[] = [];
  const claims: (Claim & { file: string })[] = [];
  await forEachAtOnce(entries, async (entry) => {
    const { file } = entry;
    // With all cards in one matcher, each sample would be tried against every query.
    const matcher = createMatcher(entry.item.kind === 'card' ? [entry.item] : []);
    const found = await examine(entry, matcher, bench);
    matcher.dispose();
    problems.push(...found.problems.map((problem) => ({ file, ...problem })));
    claims.push(...found.claims.map((claim) => ({ file, ...claim })));
  });
  for (const { file, line, judge, result } of await runPrograms(claims, bench)) {
    const message = judge(result);
    if (message) problems.push({ file, line, message });
  }
  return problems.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

/** Leaves the file's programs to be run with those of all the others. */
async function examine({ item, file }: LibraryEntry, matcher: Matcher, bench: Bench) {
  const text = readFileSync(file, 'utf8');
  const { sections } = readOutline(text).value;
  const problems: Problem[] = [];
  const prose = item.kind === 'exercise' ? sections.slice(0, 1) : sections;
  const claims = claimsOf(prose, problems);
  if (item.kind === 'exercise') problems.push(...(await verifyExercise(item, sections, bench)));
  if (item.kind !== 'card') return { problems, claims };

  const breaks = await verifyBreaks(item, text, matcher);
  problems.push(...(await verifyTriggers(item, text, matcher)), ...breaks.problems);
  claims.push(...breaks.claims);
  // A card that says that it was not run needs no proof. What it does run must still be true.
  const isWaived = ({ message }: Problem) =>
    item.checked === 'docs' && message.endsWith('needs a proof fence.');
  return { problems: problems.filter((problem) => !isWaived(problem)), claims };
}
