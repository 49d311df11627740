import { shortDigest } from '../../disk/digest';
import type { Target } from '../../core/tutor/jobs';
import { checkQuestion } from '../../library/sandbox/check-question';
import type { Findings } from '../../tutor/findings';
import { cardReply, garbled, readReply } from '../../tutor/replies';
import type { Host } from '../host';

interface Checking {
  /** Says whether this reply is the model's second. It is asked only when a claim is false. */
  isLastTry: () => boolean | Promise<boolean>;
  signal: AbortSignal;
}

const SENT_BACK = 'tutor.sentBack';
const MOST_REMEMBERED = 20;

/** Runs a card's claims. A false one is thrown as `garbled`, unless the model has had its chance. */
export async function checkClaims(
  target: Target,
  reply: unknown,
  { isLastTry, signal }: Checking,
): Promise<Findings> {
  const findings: Findings = { ran: [], refuted: [] };
  // A card on a change quotes the user's code, which is never run.
  if (target.kind !== 'milestone' && (target.kind !== 'card' || target.change)) return findings;
  const faults: string[] = [];
  for (const [index, question] of readReply(cardReply, reply).questions.entries()) {
    const checked = await checkQuestion(question, signal);
    if (checked.finding === 'true') findings.ran.push(question.id);
    if (checked.finding !== 'false') continue;
    findings.refuted.push(question.id);
    faults.push(`questions[${index}]: Etude ran it, and ${lowerFirst(checked.fault)}`);
  }
  if (faults.length === 0 || (await isLastTry())) return findings;
  const advice = 'Correct the explanations too. A question that is wrong again is dropped.';
  throw garbled([...faults, advice].join('\n'));
}

/** Whether a reply under this name was sent back before: an agent's tries are separate calls. */
export function isSecondTry(host: Host, name: string): Promise<boolean> {
  // The name may be a card's title, so only its hash is kept.
  const hash = shortDigest(name);
  return host.write(({ state }) => {
    const earlier = state.get<string[]>(SENT_BACK) ?? [];
    if (earlier.includes(hash)) return true;
    state.set(SENT_BACK, [...earlier, hash].slice(-MOST_REMEMBERED));
    return false;
  });
}

function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
