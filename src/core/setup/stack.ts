import type { Requirements } from '../../formats/code/manifests';
import { knownTopics, type KnownTopic } from './catalog';

/** A file of a project. The path is relative and uses `/`. */
export interface ProjectFile extends Partial<Requirements> {
  path: string;
}

export interface DetectedTopic extends Pick<KnownTopic, 'id' | 'label' | 'group'> {
  confidence: number;
  /** The first few files that show it, and how many do. */
  evidence: string[];
  fileCount: number;
}

const MOST_EVIDENCE = 3;
const MAIN_SHARE = 0.25;
/** The order of the groups, after the main languages. */
const TIERS: Record<string, number> = { Frontend: 1, Backend: 1, Data: 2 };
const LAST_TIER = 3;

/** The topics that these files show, in the order of the checklist. */
export function stackOf(files: readonly ProjectFile[]): DetectedTopic[] {
  const signs = knownTopics.map((topic) => ({ topic, ...signsOf(topic, files) }));
  return signs.flatMap(({ topic: { id, label, group }, used, run }) => {
    const implied = signs
      .filter(({ topic }) => topic.implies === id)
      .flatMap((other) => [...other.used, ...other.run]);
    const paths = [...new Set([...used, ...run, ...implied])];
    if (paths.length === 0) return [];
    const evidence = paths.slice(0, MOST_EVIDENCE);
    const confidence = suggestedConfidence(used.length);
    return { id, label, group, confidence, evidence, fileCount: paths.length };
  });
}

/** What the project is written in and built on comes first, and its stray scripts and tools last. */
export function mainFirst(topics: readonly DetectedTopic[]): string[] {
  const isLanguage = ({ group }: DetectedTopic) => group === 'Languages';
  const most = Math.max(...topics.filter(isLanguage).map(({ fileCount }) => fileCount));
  const tierOf = (topic: DetectedTopic) => {
    if (isLanguage(topic)) return topic.fileCount >= most * MAIN_SHARE ? 0 : LAST_TIER;
    return TIERS[topic.group] ?? LAST_TIER;
  };
  return topics
    .toSorted(
      (a, b) => tierOf(a) - tierOf(b) || b.confidence - a.confidence || b.fileCount - a.fileCount,
    )
    .map(({ id }) => id);
}

function signsOf(topic: KnownTopic, files: readonly ProjectFile[]) {
  const names = (list: string[] = [], pattern?: RegExp) => list.some((name) => pattern?.test(name));
  const pathsOf = (test: (file: ProjectFile) => boolean) =>
    files.filter(test).map(({ path }) => path);
  return {
    used: pathsOf(
      ({ path, packages }) => names([`/${path}`], topic.files) || names(packages, topic.packages),
    ),
    run: pathsOf(({ images }) => names(images, topic.images)),
  };
}

/** Files show use and not skill, so the guess stays in the middle. Merely running it counts least. */
function suggestedConfidence(filesThatUseIt: number): number {
  if (filesThatUseIt === 0) return 3;
  if (filesThatUseIt < 5) return 4;
  return filesThatUseIt < 50 ? 5 : 6;
}
