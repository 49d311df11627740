import { useState } from 'preact/hooks';
import type { ListedCapture } from '../../src/core/captures/records';
import { Button } from '../shared/controls';
import { useQuery } from '../shared/hooks';
import { call, runCommand } from '../shared/host';
import { mount } from '../shared/mount';
import { Empty, Failure } from '../shared/parts';
import './digest.css';

const FIRST_ROWS = 10;

function DigestPage() {
  const { value: digest, error } = useQuery(() => call('captures.digest'));
  if (!digest) return <Failure error={error} />;
  const { day, created, recurring, simpleFeatures } = digest;
  if (created.length + recurring.length + simpleFeatures.length === 0) {
    return (
      <Empty icon="checklist" title="Nothing was captured today">
        <p>New errors, learnings and patterns that repeat are listed here.</p>
        <Button onClick={() => void runCommand('etude.logLearning')}>Log Learning</Button>
      </Empty>
    );
  }
  const createdOf = (kind: ListedCapture['kind']) => created.filter((each) => each.kind === kind);
  return (
    <div class="stack loose">
      <header class="stack tight">
        <p class="eyebrow">{day}</p>
        <h1>Daily digest</h1>
        {created.length === 0 && <p class="muted">Nothing new was captured today.</p>}
      </header>
      <Section heading="New errors" captures={createdOf('error')} />
      <Section heading="New learnings" captures={createdOf('learning')} />
      <Section heading="New feature requests" captures={createdOf('feature')} />
      <Section heading="Recurring patterns" captures={recurring} />
      <Section heading="Simple feature requests" captures={simpleFeatures} />
    </div>
  );
}

function Section({ heading, captures }: { heading: string; captures: ListedCapture[] }) {
  const [shown, setShown] = useState(FIRST_ROWS);
  if (captures.length === 0) return null;
  return (
    <section class="stack tight digest">
      <h2>{heading}</h2>
      <ul class="plain-list stack tight">
        {captures.slice(0, shown).map((capture) => (
          <Entry key={capture.path} capture={capture} />
        ))}
      </ul>
      {captures.length > shown && (
        <button class="link-button" onClick={() => setShown(captures.length)}>
          Show all {captures.length}
        </button>
      )}
    </section>
  );
}

function Entry({ capture }: { capture: ListedCapture }) {
  const { path, title, recurrenceCount, project, status, flagged } = capture;
  const facts = [
    recurrenceCount > 1 && `${recurrenceCount} times`,
    status.replaceAll('_', ' '),
    project,
  ];
  return (
    <li>
      <button class="link-button" onClick={() => void runCommand('etude.openCapture', path)}>
        {title}
      </button>
      <span class="muted small">{facts.filter(Boolean).join(' · ')}</span>
      {flagged && (
        <Button onClick={() => void runCommand('etude.promoteCapture', path)}>Promote…</Button>
      )}
    </li>
  );
}

mount('digest', DigestPage);
