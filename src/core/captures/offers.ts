import { readAnswer } from '../../formats/captures/capture';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import { sittingsSince } from '../sessions';
import { fixOf, readTrails } from './fixes';
import { findCapture, OFFERED, selectCaptures, textAt, type ListedCapture } from './records';
import { isGivenUp, isPromoted } from './rules';

export interface Offer {
  /** `fix`: the command works again. `reminder`: an error with a known fix is back. */
  offer: 'fix' | 'reminder' | 'promotion' | 'skill';
  capture: ListedCapture;
  fix?: string;
}

const DIGEST_READ = 'captures.digestRead';
const LONG_SESSION_MINUTES = 60;

/** At most one offer of each sort, so that Today stays short. */
export function listOffers(context: Context): { offers: Offer[]; isDigestDue: boolean } {
  const standing = selectCaptures(context, { topic: OFFERED }).flatMap((capture) =>
    (['promotion', 'skill'] as const)
      .filter((offer) => (offer === 'skill' ? capture.skillCandidate : capture.flagged))
      .filter((offer) => !capture.declined.includes(offer))
      .map((offer) => ({ offer, capture })),
  );
  const all = [...trailOffers(context), ...standing];
  const offers = all.filter(
    ({ offer }, index) => all.findIndex((other) => other.offer === offer) === index,
  );
  return { offers, isDigestDue: isDigestDue(context) };
}

/** What changed before the failed command worked again. */
export function suggestedFix(context: Context, path: string): string {
  const fixes = trailOffers(context).filter(({ offer }) => offer === 'fix');
  return fixes.find(({ capture }) => capture.path === path)?.fix ?? '';
}

export function readDigest(context: Context) {
  const day = studyDay(context);
  const captures = selectCaptures(context, {});
  // A promoted capture is listed only on a day when it came back.
  const isAlive = (capture: ListedCapture) =>
    !isGivenUp(capture) && (!isPromoted(capture) || capture.lastSeen === day);
  return {
    day,
    created: captures.filter(({ firstSeen }) => firstSeen === day),
    recurring: captures.filter((capture) => capture.recurrenceCount >= 2 && isAlive(capture)),
    simpleFeatures: captures.filter(
      ({ complexity, status }) => complexity === 'simple' && status === 'requested',
    ),
  };
}

export function markDigestRead(context: Context): void {
  context.state.set(DIGEST_READ, studyDay(context));
}

function trailOffers(context: Context): Offer[] {
  const newestFirst = readTrails(context).reverse();
  return newestFirst.flatMap((trail): Offer | [] => {
    const capture = findCapture(context, trail.path);
    if (!capture || isGivenUp(capture)) return [];
    if (!capture.hasFix) return trail.isFixed ? { offer: 'fix', capture, fix: fixOf(trail) } : [];
    if (trail.isFixed || capture.recurrenceCount < 2) return [];
    const fix = readAnswer(textAt(context, capture.path), capture.kind);
    return { offer: 'reminder', capture, fix };
  });
}

function isDigestDue(context: Context): boolean {
  const today = studyDay(context);
  if (context.state.get(DIGEST_READ) === today) return false;
  if (selectCaptures(context, { fromDay: today }).length === 0) return false;
  return sittingsSince(context, today).some(
    ({ day, open, minutes }) => day === today && !open && minutes >= LONG_SESSION_MINUTES,
  );
}
