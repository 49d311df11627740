import * as z from 'zod/mini';
import { activityKinds } from '../../formats/sessions/activity-kinds';
import { slugOf } from '../../formats/words/slug';
import { MINUTE } from '../minute';
import { defineSetting } from '../settings';

export const GENERAL_TOPIC = 'general';
export const IDLE_LIMIT = 30 * MINUTE;
/** A time that is further ahead than this shows that the clock was set back. */
export const CLOCK_SLACK = MINUTE;

export const gapMinutes = defineSetting(
  'time.gapMinutes',
  z.number().check(z.gte(1), z.lte(30)),
  5,
);
export const scope = defineSetting('time.scope', z.enum(['lesson', 'all', 'off']), 'lesson');

export const topicFolder = z
  .string()
  .check(z.regex(/^[^./\\\0][^/\\\0]*$/, 'A topic is the name of one folder under topics/.'));

/** Evidence that a person was at the editor. */
export const signSchema = z.object({
  at: z.int().check(z.gte(0)),
  place: z.enum(['page', 'notes', 'project', 'elsewhere']),
  /** A page may say what it is for, and which topic. */
  kind: z.optional(z.enum(activityKinds)),
  topic: z.optional(topicFolder),
  detail: z.optional(z.string()),
  /** Relative to the lesson's project or to the learning folder. */
  file: z.optional(z.string()),
  language: z.optional(z.string()),
});
export type Sign = z.infer<typeof signSchema>;

export type Pause = [from: number, to: number];

/** Work in the editor counts up to `until`: in the lesson's project or, after a start by hand, anywhere. */
export interface Allowance {
  until: number;
  anywhere: boolean;
}

/** All that decides whether a sign counts. Windows hold a copy, so that other work costs no call. */
export interface Rules {
  scope: ReturnType<typeof scope>;
  lengthMinutes: number;
  lessonTopic?: string;
  allowance: Allowance;
  pauses: Pause[];
}

const topicsByLanguage = new Map([
  ['typescriptreact', 'typescript'],
  ['javascriptreact', 'javascript'],
  ['shellscript', 'shell'],
  ['jsonc', 'json'],
  ['plaintext', GENERAL_TOPIC],
]);

export function canCount(rules: Rules, { at, place }: Pick<Sign, 'at' | 'place'>): boolean {
  if (rules.pauses.some(([from, to]) => from < at && at < to)) return false;
  if (rules.scope === 'all' || startedByHand(rules, at)) return true;
  if (rules.scope === 'off' || place === 'elsewhere') return false;
  return place !== 'project' || at <= rules.allowance.until;
}

/** Using a page shows that the user is still studying, and renews the allowance. */
export function allowanceAfter(rules: Rules, { at, place }: Sign): Allowance {
  if (place !== 'page') return rules.allowance;
  const until = Math.max(rules.allowance.until, at + rules.lengthMinutes * MINUTE);
  return { until, anywhere: startedByHand(rules, at) };
}

export function topicOf(rules: Rules, sign: Sign): string {
  if (sign.topic !== undefined) return sign.topic;
  if (sign.place !== 'elsewhere' || startedByHand(rules, sign.at)) {
    return rules.lessonTopic ?? GENERAL_TOPIC;
  }
  if (sign.language === undefined) return GENERAL_TOPIC;
  return topicsByLanguage.get(sign.language) ?? slugOf(sign.language);
}

function startedByHand({ allowance }: Rules, at: number): boolean {
  return allowance.anywhere && at <= allowance.until;
}
