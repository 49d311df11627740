import type { Step } from '../../src/core/setup';
import type { Knowledge } from '../../src/formats/learner/knowledge';
import type { ResultOf } from '../../src/service/api';

export type Way = 'automatic' | 'guided' | 'import';

/** A line of the checklist. */
export interface Entry {
  id: string;
  label: string;
  group: string;
  confidence: number;
  isChosen: boolean;
  /** It is on the map already, and set-up takes nothing off it. */
  isTracked: boolean;
  evidence?: string;
}

/** Holds only what the user decided, so a change to the map meanwhile is not undone. */
export interface Draft {
  step: Step;
  way?: Way;
  detection?: ResultOf<'setup.detectStack'>;
  imported?: ResultOf<'setup.import'>;
  /** Ids of the topics that the user typed. */
  typed: string[];
  changes: Record<string, Partial<Pick<Entry, 'group' | 'confidence' | 'isChosen'>>>;
  addedGroups: string[];
}

export interface StepProps {
  draft: Draft;
  update: (changes: Partial<Draft>) => void;
}

export const OTHER = 'Other';
export const NEW_DRAFT: Draft = { step: 'way', typed: [], changes: {}, addedGroups: [] };

const USUAL_CONFIDENCE = 4;

/** The map's own values win over what was detected, and the user's changes win over both. */
export function entriesOf(draft: Draft, map: Knowledge, checklist: ResultOf<'setup.checklist'>) {
  const known = new Map(checklist.map((topic) => [topic.id, topic]));
  const detected = new Map(draft.detection?.topics.map((topic) => [topic.id, topic]));
  const tracked = new Map(map.topics.map((topic) => [topic.id, topic]));
  const offered = draft.way === 'guided' ? known.keys() : detected.keys();
  return [...new Set([...offered, ...tracked.keys(), ...draft.typed])].map((id): Entry => {
    const [old, found] = [tracked.get(id), detected.get(id)];
    const proposed = known.get(id)?.group ?? OTHER;
    const group = old ? (old.group ?? OTHER) : (sameGroup(map.groups, proposed) ?? proposed);
    return {
      id,
      label: known.get(id)?.label ?? id,
      group,
      confidence: old?.confidence ?? found?.confidence ?? USUAL_CONFIDENCE,
      isChosen: Boolean(old ?? found),
      isTracked: Boolean(old),
      evidence: found && evidenceOf(found),
      ...draft.changes[id],
    };
  });
}

export function changeEntry({ draft }: StepProps, id: string, change: Draft['changes'][string]) {
  return { changes: { ...draft.changes, [id]: { ...draft.changes[id], ...change } } };
}

/** The groups that these entries are in, with Other last. */
export function groupsOf(entries: Entry[], others: string[] = []): string[] {
  const names = new Set([...entries.map(({ group }) => group), ...others]);
  return [...names].sort((a, b) => Number(a === OTHER) - Number(b === OTHER));
}

export function sameGroup(groups: string[], name: string): string | undefined {
  return groups.find((group) => group.toLowerCase() === name.toLowerCase());
}

function evidenceOf({ evidence, fileCount }: { evidence: string[]; fileCount: number }): string {
  const rest = fileCount - evidence.length;
  return evidence.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
