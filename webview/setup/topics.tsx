import { counted } from '../../src/formats/words/counted';
import { Button, Checkbox } from '../shared/controls';
import { call } from '../shared/host';
import { changeEntry, groupsOf, type Draft, type Entry, type StepProps } from './draft';
import { Adder, StepHeader } from './parts';

type Props = StepProps & { entries: Entry[]; meanings: string[]; count: number };

const MOST_PROBLEMS = 10;

export function TopicsStep(props: Props) {
  const { draft, update, entries, count } = props;
  const confirm = () => update({ step: 'groups' });
  async function add(name: string) {
    const id = await call('setup.topicId', { name });
    update({ typed: [...draft.typed, id], ...changeEntry(props, id, { isChosen: true }) });
  }

  return (
    <div class="stack loose">
      <StepHeader eyebrow="Step 2 of 3" title="Confirm your topics">
        {draft.way === 'automatic'
          ? 'Files show what you use, not how well you know it, so correct the guesses.'
          : 'Tick what you work with or want to learn, and say how well you know it.'}{' '}
        Cards are junior up to 3, mid from 4 and senior from 7. Etude offers none below your level,
        so choose 3 to hear about everyday mistakes too.
      </StepHeader>
      <Findings draft={draft} />
      {groupsOf(entries).map((group) => (
        <section key={group} class="stack tight">
          <h2 class="eyebrow">{group}</h2>
          <ul class="plain-list topics">
            {entries
              .filter((entry) => entry.group === group)
              .map((entry) => (
                <TopicLine key={entry.id} {...props} entry={entry} />
              ))}
          </ul>
        </section>
      ))}
      <Adder label="Another topic" placeholder="A few words" onAdd={add} />
      <div class="row actions">
        <Button appearance="primary" disabled={count === 0} onClick={confirm}>
          Confirm Topics
        </Button>
        <Button onClick={() => update({ step: 'way' })}>Back</Button>
        <span class="muted" role="status">
          {count === 0 ? 'Choose at least one topic' : counted(count, 'topic')}
        </span>
      </div>
    </div>
  );
}

function TopicLine(props: Props & { entry: Entry }) {
  const { id, label, confidence, isChosen, isTracked, evidence } = props.entry;
  const change = (changes: Draft['changes'][string]) =>
    props.update(changeEntry(props, id, changes));
  return (
    <li class={isChosen || evidence ? 'topic' : undefined}>
      <div>
        {isTracked ? (
          <div class="tracked">
            {label} <span class="tag">On your map</span>
          </div>
        ) : (
          <Checkbox checked={isChosen} onChange={(isChosen) => change({ isChosen })}>
            {label}
          </Checkbox>
        )}
        {evidence && <p class="muted small">{evidence}</p>}
      </div>
      {isChosen && (
        <div>
          <input
            type="range"
            min={0}
            max={10}
            value={confidence}
            aria-label={`Confidence in ${label}`}
            aria-valuetext={`${confidence}: ${props.meanings[confidence]}`}
            onInput={(event) => change({ confidence: event.currentTarget.valueAsNumber })}
          />
          <p class="small" aria-hidden="true">
            <strong>{confidence}</strong> <span class="muted">{props.meanings[confidence]}</span>
          </p>
        </div>
      )}
    </li>
  );
}

function Findings({ draft: { detection, imported } }: { draft: Draft }) {
  if (imported) {
    return (
      <div class={`callout stack tight ${imported.problems.length > 0 ? 'wrong' : 'right'}`}>
        <p>{imported.summary}</p>
        {imported.problems.slice(0, MOST_PROBLEMS).map(({ file, line, message }, index) => (
          <p key={index} class="small">
            {file}:{line}: {message}
          </p>
        ))}
      </div>
    );
  }
  if (detection?.topics.length === 0) {
    return (
      <p class="callout">
        Etude found nothing that it knows here. Add topics below, or go back and choose Guided.
      </p>
    );
  }
  if (!detection?.isPartial) return null;
  return <p class="callout">This project is large, so its deepest folders were not read.</p>;
}
