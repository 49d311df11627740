import { useState } from 'preact/hooks';
import type { DebriefDraft } from '../../src/core/lessons/debrief-draft';
import type { ResultOf } from '../../src/service/api';
import { Button, TextField } from '../shared/controls';
import { useFocus, useWork } from '../shared/hooks';
import { call, send } from '../shared/host';
import { entriesOf } from '../shared/lines';
import { Failure } from '../shared/parts';
import './debrief.css';
import { Fields, useDebrief, type Debrief, type Outcome } from './fields';

export type Saved = ResultOf<'lessons.debrief'> & { outcome: Outcome };

const CONSEQUENCES = {
  continue: 'The lesson continues next time.',
  completed: 'Saving completes the lesson.',
  postponed: 'Saving postpones the lesson.',
  abandoned: 'Saving abandons the lesson.',
};

export function DebriefForm(props: { draft: DebriefDraft; onSaved: (saved: Saved) => void }) {
  const { draft, onSaved } = props;
  const { sitting } = draft;
  const debrief = useDebrief(draft);
  const { edits, outcome } = debrief;
  const [isEditing, setEditing] = useState(Object.keys(edits).length > 0);
  const work = useWork();
  const heading = useFocus<HTMLHeadingElement>(true);

  const save = () =>
    work.run(async () => {
      if (!/^\d*$/.test(edits.minutes?.trim() ?? ''))
        throw new Error('Give the minutes as a whole number.');
      const result = await call('lessons.debrief', {
        ...Object.fromEntries(debrief.lists.map(({ name, text }) => [name, entriesOf(text)])),
        sitting,
        outcome,
        minutes: Number(edits.minutes ?? 0),
        ticks: debrief.milestones.filter(({ done, wasDone }) => done !== wasDone),
        reason: edits.reason,
        gap: edits.gap,
      });
      onSaved({ ...result, outcome });
      debrief.forget();
    });
  const skip = () =>
    work.run(async () => {
      await call('lessons.skipDebrief', sitting);
      debrief.forget();
      send({ type: 'close' });
    });

  return (
    <div class="debrief stack">
      <header class="stack tight">
        <p class="eyebrow">Debrief</p>
        <h1 tabIndex={-1} ref={heading}>
          {sitting.lesson ?? 'General study'}
        </h1>
        <p class="muted">{[sitting.day, ...timeOf(draft)].join(' · ')}</p>
      </header>
      {!draft.isTimed && (
        <TextField
          label="Minutes"
          placeholder="No session was timed"
          value={edits.minutes ?? ''}
          onInput={debrief.edit('minutes')}
        />
      )}
      {!isEditing && <Summary debrief={debrief} isActive={draft.isActive} />}
      <details open={isEditing} onToggle={({ currentTarget }) => setEditing(currentTarget.open)}>
        <summary>Edit the debrief</summary>
        <Fields draft={draft} debrief={debrief} onSubmit={save} />
      </details>
      <Failure error={work.error} />
      <div class="row">
        <Button appearance="primary" onClick={save}>
          Save Debrief
        </Button>
        {draft.isTimed && <Button onClick={skip}>End Without a Log</Button>}
      </div>
    </div>
  );
}

/** All that saving would write. */
function Summary({ debrief, isActive }: { debrief: Debrief; isActive: boolean }) {
  const { milestones, outcome } = debrief;
  const lists = debrief.lists.filter(({ text }) => entriesOf(text).length > 0);
  const done = milestones.filter((milestone) => milestone.done).length;
  return (
    <section class="panel stack" aria-label="Summary">
      {lists.map(({ name, label, text }) => (
        <div key={name}>
          <h2 class="eyebrow">{label}</h2>
          <ul>
            {entriesOf(text).map((entry) => (
              <li>{entry}</li>
            ))}
          </ul>
        </div>
      ))}
      {lists.length === 0 && <p class="muted">Nothing was answered, ticked or noted.</p>}
      {isActive && (
        <p>
          {done} of {milestones.length} milestones done. <strong>{CONSEQUENCES[outcome]}</strong>
        </p>
      )}
    </section>
  );
}

function timeOf({ isTimed, minutes, sittings, topics }: DebriefDraft): string[] {
  if (!isTimed) return [];
  const sum =
    sittings.length > 1 ? ` in ${sittings.length} sessions (${sittings.join(' + ')})` : '';
  const split = topics
    .filter(([, share]) => share > 0)
    .map(([topic, share]) => `${topic} ${share}`);
  return [`${minutes} min active${sum}`, ...(split.length > 1 ? [split.join(', ')] : [])];
}
