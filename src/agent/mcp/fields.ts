import * as z from 'zod';
import { removeSecrets } from '../../formats/secrets';

const USUAL_PAGE = 20;

/** Names something that exists, and so is passed on as it is. */
export const name = z.string().min(1).max(1000);
export const line = z.string().trim().min(1).max(2000).overwrite(removeSecrets);
export const prose = z.string().max(20_000).overwrite(removeSecrets);
export const lines = z.array(line).max(100);
export const topic = name.describe('A topic id of a few words, such as react_hooks');
export const confidence = z.int().min(0).max(10).describe('0-3 junior, 4-6 mid, 7-9 senior');
export const captureKind = z.enum(['error', 'learning', 'feature']);
export const folder = name.optional().describe("The project's folder. Default: the open project");

const day = z.string().regex(/^\d{4}-\d\d-\d\d$/, 'Give a day as YYYY-MM-DD');
export const days = { fromDay: day.optional(), toDay: day.optional() };

export const paging = {
  offset: z.int().min(0).optional().describe('The nextOffset of the page before'),
  limit: z.int().min(1).max(100).optional().describe(`Default ${USUAL_PAGE}`),
};

export type Paging = z.infer<z.ZodObject<typeof paging>>;

export function windowOf({ offset = 0, limit = USUAL_PAGE }: Paging) {
  return { offset, limit };
}

export function pageOf<Item>(all: Item[], wanted: Paging) {
  const { offset, limit } = windowOf(wanted);
  return withNextOffset({ total: all.length, items: all.slice(offset, offset + limit) }, offset);
}

export function withNextOffset<Item>(page: { total: number; items: Item[] }, offset: number) {
  const next = offset + page.items.length;
  return { ...page, nextOffset: next < page.total ? next : null };
}
