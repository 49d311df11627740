import * as z from 'zod';
import type { Context } from '../context';

const KEY = 'agents.page';
/** A request whose sender was killed must not open a page in a window that starts later. */
const LIFETIME = 15_000;

export const wantedPage = z.object({
  page: z.enum(['lesson', 'card', 'review', 'insights', 'history', 'digest', 'notebook', 'setup']),
  card: z.string().optional(),
});
export type WantedPage = z.infer<typeof wantedPage>;

export const claimSchema = z.object({ id: z.string(), window: z.string(), focusedAt: z.number() });
type Claim = z.infer<typeof claimSchema>;

interface PageRequest extends WantedPage {
  id: string;
  at: number;
  /** Of the windows that have answered, the one that had the focus last. */
  best?: Claim;
}

export function requestPage(context: Context, wanted: WantedPage): string {
  const id = context.newId();
  save(context, [...waitingPages(context), { ...wanted, id, at: context.now }]);
  return id;
}

export function waitingPages(context: Context): PageRequest[] {
  const requests = context.state.get<PageRequest[]>(KEY) ?? [];
  return requests.filter(({ at }) => Math.abs(context.now - at) < LIFETIME);
}

export function claimPage(context: Context, claim: Claim): void {
  const claimed = (request: PageRequest) =>
    request.id === claim.id && isBest(request, claim) ? { ...request, best: claim } : request;
  save(context, waitingPages(context).map(claimed));
}

/** Gives the page to one window only. */
export function takePage(context: Context, claim: Claim): WantedPage | null {
  const request = waitingPages(context).find(({ id }) => id === claim.id);
  if (!request || !isBest(request, claim)) return null;
  withdrawPage(context, claim.id);
  return { page: request.page, card: request.card };
}

/** Returns false if a window has taken it. */
export function withdrawPage(context: Context, id: string): boolean {
  const requests = waitingPages(context);
  const others = requests.filter((request) => request.id !== id);
  save(context, others);
  return others.length < requests.length;
}

function isBest({ best }: PageRequest, claim: Claim): boolean {
  return !best || best.window === claim.window || best.focusedAt < claim.focusedAt;
}

function save(context: Context, requests: PageRequest[]): void {
  context.state.set(KEY, requests.length > 0 ? requests : undefined);
}
