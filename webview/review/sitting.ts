import { useEffect, useRef, useState } from 'preact/hooks';
import type { Answer } from '../../src/core/cards/answers';
import type { Outcome, Rated } from '../../src/core/review/answering';
import type { Asked, Standing } from '../../src/core/review/asking';
import type { Rating } from '../../src/core/review/reviews';
import { useDraft } from '../shared/hooks';
import { call, onChange, readDraft } from '../shared/host';

/** What an answer earned. With `study` in place of `shown`, it was on the user's own code. */
export type Result = Rated & Partial<Outcome> & { answer?: Answer; study?: string };

/** Where the page is. The queue and the tally come from the history, so little is kept here. */
interface ReviewPosition {
  touchedAt: number;
  /** How far over the daily caps the user has asked to go. */
  more: number;
  practiceLeft: number;
  asked?: Asked;
  result?: Result;
  /** What Undo takes back, the latest last: the key of a suspended question, or null for an answer. */
  done: (string | null)[];
  /** The use of the Review command that this place belongs to. */
  request?: number;
}

export type Sitting = ReturnType<typeof useSitting>;

export const BATCH = 10;
const LONGEST_BREAK = 30 * 60_000;
const START: ReviewPosition = { touchedAt: 0, more: 0, practiceLeft: 0, done: [] };

/** The page's state, and everything that the user can do to it. */
export function useSitting(request: number | undefined) {
  const [, savePlace] = useDraft('place', START);
  const [standing, setStanding] = useState<Standing>();
  const [error, setError] = useState<string>();
  const pending = useRef<Promise<unknown>>(Promise.resolve());
  const drawn = currentPlace();
  const report = (failure: Error) => setError(failure.message);

  /** Steps run in turn, so that a rating and the Enter straight after it both count. */
  function enqueue(step: (place: ReviewPosition) => Promise<unknown>): Promise<unknown> {
    const done = pending.current.then(() => step(currentPlace()));
    pending.current = done.catch(() => undefined);
    return done;
  }

  /** A step meant for one question is dropped if the page has moved on, as by a double press. */
  function act(step: (place: ReviewPosition) => Promise<unknown>): void {
    enqueue(async (place) => {
      if (turnOf(place) !== turnOf(drawn)) return;
      await step(place);
      setError(undefined);
    }).catch(report);
  }

  /** Loads the queue, and shows the question given, or else the next. */
  async function show(change: Partial<ReviewPosition>): Promise<void> {
    const { more, practiceLeft } = { ...currentPlace(), ...change };
    const { questions, ...rest } = await call('review.next', { more });
    const [next] =
      questions.length === 0 && practiceLeft > 0 ? await call('review.ahead') : questions;
    setStanding(rest);
    const asked = change.asked ?? next;
    savePlace({
      ...currentPlace(),
      result: undefined,
      ...change,
      asked,
      // Practice is over once anything else is asked.
      practiceLeft: asked?.occasion === 'practice' ? practiceLeft : 0,
      touchedAt: Date.now(),
    });
  }

  /** Records an answer, and keeps its question on the page with the result. */
  function record(asked: Asked, save: () => Promise<Result>): Promise<unknown> {
    return enqueue(async (place) => {
      const practiceLeft = Math.max(place.practiceLeft - 1, 0);
      await show({ asked, result: await save(), practiceLeft, done: [...place.done, null] });
    });
  }

  useEffect(() => {
    enqueue((place) => show(resumed(place, request))).catch(report);
    const refill = async (place: ReviewPosition) => place.asked ?? show(resumed(place, request));
    return onChange(() => void enqueue(refill).catch(report));
  }, [request]);

  const { asked, result, practiceLeft, done } = drawn;
  return {
    standing,
    error,
    asked,
    result,
    practiceLeft,
    hasSuspended: typeof done.at(-1) === 'string',

    answer: (question: Asked, answer: Answer | undefined, hints: number) =>
      record(question, async () => {
        const { key, turn } = question;
        return { ...(await call('review.answer', { key, turn, answer, hints })), answer };
      }),

    answerOnOwnCode: (question: Asked, study: string, rating: Rating) =>
      record(question, async () => {
        const { key, turn } = question;
        return { ...(await call('review.rate', { key, turn, rating })), study };
      }),

    rate: (rating: Rating) =>
      act(async (place) => {
        if (!place.asked || !place.result) return;
        const rated = await call('review.override', { key: place.asked.key, rating });
        await show({ asked: place.asked, result: { ...place.result, ...rated } });
      }),

    overrule: (question: Asked) =>
      enqueue(async (place) => {
        const rated = await call('review.overrule', { key: question.key });
        await show({ asked: place.asked, result: place.result && { ...place.result, ...rated } });
      }),

    next: () => act(() => show({})),

    undo: () =>
      act(async (place) => {
        const suspended = place.done.at(-1);
        if (suspended) await call('review.unsuspend', { keys: [suspended] });
        const again = suspended ? undefined : await call('review.undo');
        const regained = again?.occasion === 'practice' ? 1 : 0;
        await show({
          asked: again ?? undefined,
          practiceLeft: place.practiceLeft + regained,
          done: place.done.slice(0, -1),
        });
      }),

    suspend: () =>
      act(async (place) => {
        if (!place.asked) return;
        await call('review.suspend', { key: place.asked.key });
        await show({ done: [...place.done, place.asked.key] });
      }),

    reviewMore: () => act(() => show({ more: (standing?.over ?? 0) + BATCH })),
    practise: () => act(() => show({ practiceLeft: Math.min(BATCH, standing?.ahead ?? 0) })),
  };
}

function currentPlace(): ReviewPosition {
  return { ...START, ...readDraft<ReviewPosition>('place') };
}

/** An open question is loaded afresh, since it may have been answered in another window. */
function resumed(place: ReviewPosition, request: number | undefined): Partial<ReviewPosition> {
  const { touchedAt, asked, result } = place;
  if (Date.now() - touchedAt > LONGEST_BREAK) return { ...START, request };
  // Whoever runs Review again wants what the badge counts, and not the rest of their practice.
  if (request !== place.request && asked?.occasion === 'practice')
    return { request, practiceLeft: 0 };
  return result ? { request, asked, result } : { request };
}

function turnOf({ asked, result }: ReviewPosition): string {
  return JSON.stringify([asked?.key, asked?.turn, result !== undefined]);
}
