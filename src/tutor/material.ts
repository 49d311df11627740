import type { Target } from '../core/tutor/jobs';
import { writeFence } from '../formats/markdown';
import { removeSecrets } from '../formats/secrets';

const LONGEST_LINE = 200;
const LONGEST_QUOTE = 8000;

/** What a request is about. Its parts follow the description of the learner. */
export interface Subject {
  label: string;
  topic?: string;
  parts: string[];
  target: Target;
}

/** Secrets are removed before the text is cut, since half of one would not be recognised. */
export function clip(text: string, length: number): string {
  const clean = removeSecrets(text);
  return clean.length <= length ? clean : `${clean.slice(0, length)} [cut]`;
}

export function fact(name: string, value: string | undefined): string {
  return value ? `${name}: ${oneLine(value)}` : '';
}

export function list(name: string, entries: readonly string[], most: number): string {
  if (entries.length === 0) return '';
  return [`${name}:`, ...entries.slice(0, most).map((entry) => `- ${oneLine(entry)}`)].join('\n');
}

/** The fence is longer than any inside the text, so the text cannot close it. */
export function quote(name: string, text: string | undefined, language = ''): string {
  if (!text?.trim()) return '';
  return `${name}:\n${writeFence(clip(text, LONGEST_QUOTE), language.slice(0, 30))}`;
}

export function section(title: string, parts: string[]): string {
  return [`# ${title}`, ...parts.filter(Boolean)].join('\n\n');
}

function oneLine(text: string): string {
  return clip(text, LONGEST_LINE).replace(/\s+/g, ' ').trim();
}
