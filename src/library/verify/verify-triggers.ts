import { lineOfTrigger } from '../../formats/library/read-triggers';
import type { Trigger } from '../../formats/library/trigger-types';
import type { Card } from '../../formats/library/types';
import type { Problem } from '../../formats/files/parsed';
import type { Matcher, TriggerHit } from '../triggers';

/** Tries each trigger's `matches` and `misses`, in each of its languages. */
export async function verifyTriggers(card: Card, text: string, matcher: Matcher) {
  const problems: Problem[] = [];
  for (const trigger of card.triggers) {
    const isOwn = (hit: TriggerHit) => hit.card === card.id && hit.trigger === trigger.id;
    const messages: string[] = [];
    if (!trigger.matches.length || !trigger.misses.length)
      messages.push('Give matches and misses.');
    for (const { where, match } of waysToMatch(trigger, matcher)) {
      for (const sample of trigger.matches) {
        if (!(await match(sample)).some(isOwn)) messages.push(`It should match${where}: ${sample}`);
      }
      for (const sample of trigger.misses) {
        if ((await match(sample)).some(isOwn)) messages.push(`It should miss${where}: ${sample}`);
      }
    }
    const refusal = matcher.problems().find(isOwn);
    const line = lineOfTrigger(text, trigger.id);
    for (const message of refusal ? [refusal.message] : messages) {
      problems.push({ line, message: `Trigger "${trigger.id}": ${message}` });
    }
  }
  return problems;
}

function waysToMatch(trigger: Trigger, matcher: Matcher) {
  switch (trigger.kind) {
    case 'code':
      return trigger.languages.map((grammar) => ({
        where: ` in ${grammar}`,
        match: (sample: string) => matcher.matchCode(grammar, sample),
      }));
    case 'diagnostic': {
      const match = (sample: string) => {
        const space = sample.lastIndexOf(' ');
        return matcher.matchDiagnostic(sample.slice(0, space), sample.slice(space + 1));
      };
      return [{ where: '', match }];
    }
    case 'terminal':
      return [{ where: '', match: (sample: string) => matcher.matchTerminal(sample) }];
  }
}
