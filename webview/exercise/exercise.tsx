import { useEffect, useRef, useState } from 'preact/hooks';
import type { ExerciseView, Listing } from '../../src/core/practice/exercises';
import type { ExerciseActions } from '../../src/editor/practice/exercises';
import { Button, Spinner } from '../shared/controls';
import { useQuery, useWork } from '../shared/hooks';
import { actionsOf, call } from '../shared/host';
import { Code, Markdown } from '../shared/markdown';
import { Failure, Tag } from '../shared/parts';
import { TutorHint } from '../shared/tutor/help';
import { Criteria } from './criteria';
import './exercise.css';

interface Props {
  exercise: ExerciseView;
}

const act = actionsOf<ExerciseActions>();

/** For a page that has only the id. */
export function ExerciseBody({ id }: { id: string }) {
  const { value, error } = useQuery(() => call('practice.exercise', { id }), [id]);
  return value ? <Exercise exercise={value} /> : <Failure error={error} />;
}

export function Exercise({ exercise }: Props) {
  const { format, level, topic, task, hasPassed } = exercise;
  return (
    <div class="stack loose">
      <div class="stack">
        <div class="row">
          {['Exercise', format, level, topic, ...(hasPassed ? ['passed'] : [])].map((tag) => (
            <Tag>{tag}</Tag>
          ))}
        </div>
        <Markdown text={task} />
      </div>
      {exercise.unapproved.length > 0 ? (
        <Approval exercise={exercise} />
      ) : (
        <>
          <Bench exercise={exercise} />
          <Help exercise={exercise} />
        </>
      )}
    </div>
  );
}

function Approval({ exercise: { id, unapproved } }: Props) {
  const work = useWork();
  return (
    <section class="panel stack" aria-label="Code that a check runs">
      <p class="callout">
        This exercise is not from the built-in library. A check runs the code below on your machine,
        and that code can do whatever you can. Read it first.
      </p>
      <Listings listings={unapproved} />
      <Failure error={work.error} />
      <div>
        <Button onClick={() => work.run(() => call('practice.approve', { id, seen: unapproved }))}>
          Allow This Code to Run
        </Button>
      </div>
    </section>
  );
}

function Bench({ exercise }: Props) {
  const { id, files, lastCheck } = exercise;
  const checking = useWork();
  const work = useWork();
  const [notice, setNotice] = useState('');
  const panel = useRef<HTMLElement>(null);
  const outcome = JSON.stringify(lastCheck);
  const seen = useRef(outcome);
  // A check may come from the editor, while the page is scrolled to the task.
  useEffect(() => {
    if (outcome !== seen.current) panel.current?.scrollIntoView({ block: 'nearest' });
    seen.current = outcome;
  }, [outcome]);
  const check = () => {
    setNotice('');
    checking.run((signal) => act('checkExercise', { id }, { signal }));
  };
  const reset = async () => {
    const { copy } = await act('resetExercise', { id });
    setNotice(
      copy === null ? 'The files are as they began.' : `Reset. Your version is kept in ${copy}`,
    );
  };
  return (
    <section class="panel stack bench" ref={panel}>
      <div class="row spread">
        <div class="row">
          <Button
            appearance={lastCheck ? 'secondary' : 'primary'}
            icon="go-to-file"
            onClick={() => work.run(() => act('openExerciseFiles', { id }))}
          >
            {files.length === 1 ? 'Open File' : 'Open Files'}
          </Button>
          <Button
            appearance={lastCheck?.passed === false ? 'primary' : 'secondary'}
            icon="run-all"
            onClick={check}
          >
            Check
          </Button>
          {checking.isBusy && (
            <>
              <Button onClick={checking.cancel}>Cancel</Button>
              <Spinner label="Checking" />
            </>
          )}
        </div>
        <button class="link-button" onClick={() => work.run(reset)}>
          Reset
        </button>
      </div>
      <Failure error={checking.error ?? work.error} />
      {notice && (
        <p class="callout" role="status">
          {notice}
        </p>
      )}
      <Criteria titles={exercise.criteria} checked={lastCheck} isStale={checking.isBusy} />
    </section>
  );
}

function Help({ exercise }: Props) {
  const { id, hints, hintsLeft, hasPassed, hasSolution, solution } = exercise;
  const work = useWork();
  return (
    <section class="stack">
      <div class="stack tight help" aria-live="polite">
        {hints.map((hint) => (
          <div class="callout">
            <Markdown text={`**Hint:** ${hint}`} />
          </div>
        ))}
      </div>
      <Failure error={work.error} />
      <div class="row help">
        {hintsLeft > 0 && (
          <Button icon="lightbulb" onClick={() => work.run(() => call('practice.hint', { id }))}>
            Hint ({hintsLeft} left)
          </Button>
        )}
        {hasSolution && solution.length === 0 && (
          <Button onClick={() => work.run(() => call('practice.showSolution', { id }))}>
            {hasPassed ? 'Compare with the Solution' : 'Show the Solution'}
          </Button>
        )}
      </div>
      <TutorHint
        item={id}
        attempt={() => attemptAt(exercise)}
        onHint={() => work.run(() => call('practice.noteTutorHint', { id }))}
      />
      {solution.length > 0 && (
        <details open>
          <summary>A solution</summary>
          <Listings listings={solution} />
        </details>
      )}
    </section>
  );
}

async function attemptAt({ id, lastCheck }: ExerciseView): Promise<string> {
  const files = await act('readExerciseFiles', { id });
  const failed = lastCheck?.criteria.filter(({ passed }) => !passed) ?? [];
  return [
    ...files.map(({ name, text }) => `File ${name}:\n${text}`),
    ...failed.map(({ title, output }) => `Failed in the last check: ${title}\n${output}`),
  ].join('\n\n');
}

function Listings({ listings }: { listings: Listing[] }) {
  return (
    <div class="stack">
      {listings.map(({ label, language, text }) => (
        <div class="stack tight listing">
          <span class="muted small">{label}</span>
          <pre tabIndex={0}>
            <Code text={text} language={language} />
          </pre>
        </div>
      ))}
    </div>
  );
}
