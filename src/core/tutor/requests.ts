import { UserError } from '../../calls/errors';
import type { Context } from '../context';
import type { Further, Job, Outcome } from './jobs';

const KEY = 'tutor.requests';
const LIFETIME = 24 * 60 * 60_000;
const MOST_REQUESTS = 20;

/** A request holds its job while it waits for an agent, and then its outcome until that is used. */
interface Request {
  id: string;
  /** The place on a page that shows it, which has one request at a time. A command has none. */
  slot?: string;
  label: string;
  at: number;
  job?: Job;
  outcome?: Outcome;
}

export type RequestView = ReturnType<typeof listRequests>[number];

/** Oldest first. */
export function listRequests(context: Context) {
  return liveRequests(context).map(({ id, slot, label, outcome }) => ({
    id,
    slot,
    label,
    outcome,
  }));
}

export function addRequest(context: Context, request: Omit<Request, 'id' | 'at'>): string {
  const id = context.newId().slice(0, 8);
  const others = liveRequests(context).filter(({ slot }) => !slot || slot !== request.slot);
  // In a full list, an answer kept for a page is dropped sooner than a request that still waits.
  const oldest = others.find(({ job, slot }) => !job && slot) ?? others[0];
  const kept = others.filter((each) => others.length < MOST_REQUESTS || each !== oldest);
  save(context, [...kept, { ...request, id, at: context.now }]);
  return id;
}

/** The request with this id, or without one the oldest that waits. */
export function requireWaiting(context: Context, wanted: string | undefined) {
  const waiting = liveRequests(context).flatMap(({ id, job }) => (job ? [{ id, job }] : []));
  const found = waiting.find(({ id }) => wanted === undefined || id === wanted);
  if (found) return found;
  const cause = `The request "${wanted}" is not waiting: it was answered or cancelled, or has expired. `;
  const others =
    waiting.length === 0
      ? 'No request is waiting.'
      : `These are waiting: ${waiting.map(({ id }) => id).join(', ')}.`;
  throw new UserError(wanted === undefined ? others : cause + others, 'no-request');
}

/** The request ends with an outcome, or waits on with its further job. */
export function settleRequest(context: Context, id: string, step: Outcome | Further): void {
  const settled = (request: Request) =>
    step.kind === 'further'
      ? { ...request, job: step.job }
      : { ...request, job: undefined, outcome: step };
  save(
    context,
    liveRequests(context).map((request) => (request.id === id ? settled(request) : request)),
  );
}

export function removeRequest(context: Context, id: string): void {
  save(
    context,
    liveRequests(context).filter((request) => request.id !== id),
  );
}

export function removeExpired(context: Context): void {
  save(context, liveRequests(context));
}

/** For "Forget Project". Any request may quote the project, so they all go. */
export function dropRequests(context: Context): void {
  save(context, []);
}

function liveRequests(context: Context): Request[] {
  return (context.state.get<Request[]>(KEY) ?? []).filter(({ at }) => context.now - at < LIFETIME);
}

function save(context: Context, requests: Request[]): void {
  context.state.set(KEY, requests.length > 0 ? requests : undefined);
}
