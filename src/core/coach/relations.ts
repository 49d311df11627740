import type { Card } from '../../formats/library/types';
import { topicIdOf } from '../../formats/words/slug';
import type { Context } from '../context';
import { knownTopics } from '../setup/catalog';
import { knowledgeOf } from '../topics/knowledge';

/** Topics that are used together. A shared group is no such sign: Python and Go share "Languages". */
const families = [
  [
    ...['javascript', 'typescript', 'node_js', 'node', 'nodejs', 'express', 'nestjs'],
    ...['react', 'next_js', 'nextjs', 'vue', 'angular', 'svelte'],
  ],
  ['python', 'django', 'flask', 'fastapi', 'pytest', 'pandas'],
  ['testing', 'pytest', 'jest', 'vitest'],
  ['sql', 'postgresql', 'postgres', 'mysql', 'sqlite', 'orm'],
  ['java', 'kotlin', 'spring'],
  ['http', 'security'],
  ['packages', 'npm', 'pnpm', 'yarn', 'bun', 'poetry', 'uv'],
  ['github_actions', 'ci_cd'],
  ['shell', 'bash', 'linux'],
  ['git', 'github', 'gitlab', 'github_actions'],
  ['docker', 'docker_compose', 'kubernetes', 'helm'],
];

const languages = [
  'sql',
  ...knownTopics.filter(({ group }) => group === 'Languages').map(({ id }) => id),
];

export function areRelated(one: string, other: string): boolean {
  if (one === other) return false;
  const isNarrower = one.startsWith(`${other}_`) || other.startsWith(`${one}_`);
  return isNarrower || families.some((family) => family.includes(one) && family.includes(other));
}

/** The group of the tracked topic that is most like this one, or null for Other. */
export function nearestGroup(context: Context, topic: string, tags: string[] = []): string | null {
  const grouped = knowledgeOf(context).topics.filter(({ group }) => group !== null);
  const tagged = tags.map(topicIdOf);
  const tests = [
    (id: string) => languages.includes(id) && languages.includes(topic),
    (id: string) => areRelated(id, topic),
    (id: string) => tagged.includes(id),
  ];
  return tests.flatMap((test) => grouped.filter(({ id }) => test(id)))[0]?.group ?? null;
}

type Described = Pick<Card, 'topic' | 'title' | 'summary'>;

/** Whether two cards on one topic say much the same, going by their titles and summaries. */
export function areNearDuplicates(one: Described, other: Described): boolean {
  if (one.topic !== other.topic && !areRelated(one.topic, other.topic)) return false;
  return likeness(one.title, other.title) >= 0.6 || likeness(one.summary, other.summary) >= 0.6;
}

const FILLER =
  /^(the|and|for|not|are|but|does|with|that|this|from|your|you|its|when|what|why|how|can|has|have|than|then|into)$/;

/** The words that carry meaning, without a plural's or a verb's final s. */
export function keywordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.test(word)).map((word) => word.replace(/s$/, '')));
}

function likeness(one: string, other: string): number {
  const [first, second] = [keywordsOf(one), keywordsOf(other)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared === 0 ? 0 : shared / (first.size + second.size - shared);
}
