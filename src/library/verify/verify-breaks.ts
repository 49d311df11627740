import { isGrammar, languageOfFence, type Grammar } from '../../formats/code/languages';
import type { Card } from '../../formats/library/types';
import { lineOfTrigger } from '../../formats/library/read-triggers';
import type { Break, CodeTrigger } from '../../formats/library/trigger-types';
import type { Problem } from '../../formats/files/parsed';
import { withSyntax } from '../grammars';
import type { RunResult } from '../run/process';
import { runnerNames } from '../run/runners';
import { applyBreak } from '../study/break-edit';
import type { Matcher } from '../triggers';
import type { Claim } from './claims';
import { NO_RUNNER } from './examples';

type Proof = NonNullable<Break['proof']>;

/** Applies each break to its trigger's `matches`, and gives both versions of its proof to run. */
export async function verifyBreaks(card: Card, text: string, matcher: Matcher) {
  const problems: Problem[] = [];
  const claims: Claim[] = [];
  for (const trigger of card.triggers.filter((each) => each.kind === 'code')) {
    const line = lineOfTrigger(text, trigger.id);
    for (const [index, rewrite] of (trigger.breaks ?? []).entries()) {
      const name = `Trigger "${trigger.id}", break ${index + 1}:`;
      const breakOf = async (grammar: Grammar, code: string) => {
        const { broken, fault } = await breakCode(
          { grammar, text: code },
          trigger,
          rewrite,
          matcher,
        );
        if (fault) problems.push({ line, message: `${name} ${fault}: ${code}` });
        return broken;
      };
      for (const grammar of trigger.languages) {
        for (const sample of trigger.matches) await breakOf(grammar, sample);
      }
      const { proof } = rewrite;
      const grammar = languageOfFence(proof?.language ?? '')?.name ?? '';
      if (proof && isGrammar(grammar)) {
        const broken = await breakOf(grammar, proof.code);
        if (broken === undefined) continue;
        const language = runnerNames.find((runner) => runner === proof.language);
        const { original, edited } = judgesOf(rewrite, proof, name);
        if (!language) problems.push({ line, message: NO_RUNNER });
        else
          claims.push(
            { language, line, code: proof.code, judge: original },
            { language, line, code: broken, judge: edited },
          );
      } else if (proof || card.checked !== 'docs') {
        problems.push({ line, message: `${name} Give a proof, in a language that runs.` });
      }
    }
  }
  return { problems, claims };
}

/** The matcher holds one card's triggers alone. */
async function breakCode(
  { grammar, text }: { grammar: Grammar; text: string },
  trigger: CodeTrigger,
  rewrite: Break,
  matcher: Matcher,
): Promise<{ broken?: string; fault?: string }> {
  const { edit, hadError } = await withSyntax({ grammar, text }, (syntax) => {
    const hit = matcher.matchSyntax(syntax).find(({ owner }) => owner.id === trigger.id);
    return { edit: hit && applyBreak(text, hit, rewrite), hadError: syntax.root.hasError };
  });
  if (!edit) return { fault: `It does not match, or changes nothing, in ${grammar}` };
  const hasError = await withSyntax({ grammar, text: edit.text }, ({ root }) => root.hasError);
  if (hasError && !hadError) return { fault: `The result does not parse in ${grammar}` };
  return { broken: edit.text };
}

/** For a proof as it is written, and as the break leaves it. */
function judgesOf({ result: consequence }: Break, { output, broken }: Proof, name: string) {
  const prints = (wanted: string, { outcome, stdout }: RunResult) =>
    outcome === 'succeeded' && stdout.trim() === wanted.trim();
  const failsWith = (wanted: string, { outcome, stdout, stderr }: RunResult) =>
    outcome === 'failed' && (stdout + stderr).includes(wanted.trim());
  const instead = (version: string, { outcome, stdout, stderr }: RunResult) =>
    `${name} The ${version} ${outcome}, and printed:\n${stdout}${stderr}`;
  const breaksAsSaid = (result: RunResult) => {
    if (consequence === undefined) return prints(output, result);
    if (!broken?.trim() || broken.trim() === output.trim()) return false;
    return prints(broken, result) || failsWith(broken, result);
  };
  return {
    original: (result: RunResult) =>
      prints(output, result) ? undefined : instead('proof', result),
    edited: (result: RunResult) =>
      breaksAsSaid(result) ? undefined : instead('edited proof', result),
  };
}
