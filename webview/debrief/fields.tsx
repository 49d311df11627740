import type { DebriefDraft } from '../../src/core/lessons/debrief-draft';
import type { InputOf } from '../../src/service/api';
import { Checkbox, RadioGroup, TextArea, TextField } from '../shared/controls';
import { useDraft } from '../shared/hooks';
import { linesOf } from '../shared/lines';

export type Outcome = NonNullable<InputOf<'lessons.debrief'>['outcome']>;
export type Debrief = ReturnType<typeof useDebrief>;
type List = keyof typeof LISTS;
type Typed = List | 'reason' | 'gap' | 'minutes';

/** Only what the user changed, so that the rest keeps following the session. */
type Edits = Partial<Record<Typed, string>> & {
  outcome?: Outcome;
  ticks?: Record<string, boolean>;
};

const LISTS = {
  workedOn: 'What I worked on',
  keyLearnings: 'Key learnings',
  struggledWith: 'Struggled with',
  stillFuzzy: 'Still fuzzy on',
  nextSteps: 'Next steps',
};

const OUTCOMES = [
  { value: 'continue', label: 'Continue next time' },
  { value: 'completed', label: 'Complete' },
  { value: 'postponed', label: 'Postpone' },
  { value: 'abandoned', label: 'Abandon' },
] as const;

/** The draft with the user's edits laid over it. */
export function useDebrief(draft: DebriefDraft) {
  const { isActive } = draft;
  const [edits, setEdits] = useDraft<Edits>(`debrief:${draft.key}`, {});
  const milestones = (isActive ? draft.milestones : []).map(({ title, done: wasDone }, index) => {
    return { index, title, wasDone, done: edits.ticks?.[`${index} ${title}`] ?? wasDone };
  });
  const isAllDone = milestones.length > 0 && milestones.every(({ done }) => done);
  const outcome = isActive ? (edits.outcome ?? (isAllDone ? 'completed' : 'continue')) : 'continue';
  return {
    edits,
    milestones,
    outcome,
    lists: (Object.keys(LISTS) as List[]).map((name) => {
      return { name, label: LISTS[name], text: edits[name] ?? linesOf(draft[name]) };
    }),
    edit: (key: keyof Edits) => (value: string) => setEdits({ ...edits, [key]: value }),
    tick: (index: number, title: string, done: boolean) =>
      setEdits({ ...edits, ticks: { ...edits.ticks, [`${index} ${title}`]: done } }),
    forget: () => setEdits(undefined),
  };
}

export function Fields(props: { draft: DebriefDraft; debrief: Debrief; onSubmit: () => void }) {
  const { draft, debrief, onSubmit } = props;
  const { edits, edit, tick, milestones, lists, outcome } = debrief;
  const bound = (name: Typed, drafted = '') => {
    return { value: edits[name] ?? drafted, onInput: edit(name), onSubmit };
  };
  return (
    <div class="stack">
      <p class="muted">One entry a line.</p>
      {milestones.length > 0 && (
        <div class="field" role="group" aria-label="Milestones">
          <strong>Milestones</strong>
          {milestones.map(({ index, title, done }) => (
            <Checkbox checked={done} onChange={(checked) => tick(index, title, checked)}>
              {title}
            </Checkbox>
          ))}
        </div>
      )}
      {lists.map(({ name, label, text }) => (
        <TextArea label={label} rows={2} {...bound(name, text)} />
      ))}
      {draft.isActive && (
        <RadioGroup
          label="The lesson"
          value={outcome}
          options={OUTCOMES}
          onChange={edit('outcome')}
        />
      )}
      {outcome === 'completed' && <TextField label="Gap addressed" {...bound('gap', draft.gap)} />}
      {outcome === 'abandoned' && <TextField label="Reason" {...bound('reason')} />}
    </div>
  );
}
