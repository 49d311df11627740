import { useEffect } from 'preact/hooks';
import type { AssessmentView } from '../../src/core/practice/assessment';
import type { SittingName } from '../../src/core/practice/sittings';
import { Button } from '../shared/controls';
import { useFocus, useQuery, useStudy, useTitle, useWork } from '../shared/hooks';
import { call } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure, Progress } from '../shared/parts';
import { Question } from '../shared/question/question';
import './assessment.css';
import { Outcome } from './outcome';

interface Props {
  name: SittingName;
  view: AssessmentView;
}

const WORDS = {
  exam: {
    label: 'Exam',
    purpose: 'They cover the whole track. You mark your own explanations against a rubric.',
    tooFew: 'The cards of this track have no questions.',
  },
  quiz: {
    label: 'Quiz',
    purpose: 'They get harder when you are right and easier when you are not, to find your level.',
    tooFew:
      'A quiz needs at least three questions on this topic. Add some with Make Card from Selection.',
  },
};

function AssessmentPage(name: SittingName) {
  const { value: view, error } = useQuery(() => call('practice.assessment', name));
  const { label } = WORDS[name.kind];
  const isOver = view !== undefined && view.marked.length > 0;
  useTitle(view && `${label}: ${view.title}`);
  useStudy(
    view && { topic: view.topic, kind: isOver ? 'feedback' : name.kind, detail: view.title },
  );
  if (!view) return <Failure error={error} />;
  return (
    <div class="stack loose">
      <header class="stack tight">
        <span class="eyebrow">{label}</span>
        <h1>{view.title}</h1>
      </header>
      <Failure error={error} />
      {isOver ? (
        <Outcome name={name} view={view} />
      ) : view.current ? (
        <Asking name={name} view={view} />
      ) : (
        <Opening name={name} view={view} />
      )}
    </div>
  );
}

function Opening({ name, view: { length, last } }: Props) {
  const { purpose, tooFew } = WORDS[name.kind];
  const work = useWork();
  const begin = useFocus<HTMLElement>(true);
  if (length === 0) return <p class="callout">{tooFew}</p>;
  return (
    <section class="panel stack">
      <p>
        {length === 1 ? 'One question' : `${length} questions`}, with no hints, and feedback at the
        end. {purpose}
      </p>
      <p class="muted">
        You can stop at any point and go on later.
        {last?.total ? ` On ${last.day} you scored ${last.score} of ${last.total}.` : ''}
      </p>
      <Failure error={work.error} />
      <div>
        <Button
          appearance="primary"
          elementRef={begin}
          onClick={() => work.run(() => call('practice.begin', name))}
        >
          Begin
        </Button>
      </div>
    </section>
  );
}

function Asking({ name, view: { current, position, length, seed } }: Props) {
  const work = useWork();
  useEffect(() => window.scrollTo(0, 0), [position]);
  if (!current) return null;
  return (
    <div class="stack">
      <div class="stack tight">
        <h2 class="eyebrow" aria-live="polite">
          Question {position + 1} of {length}
        </h2>
        <Progress done={position} total={length} label="Questions answered" />
      </div>
      <Question
        key={position}
        question={current}
        draftKey={`${seed}:${position}`}
        takesFocus
        submitLabel={position + 1 < length ? 'Next' : 'Finish'}
        onAnswer={(answer) => call('practice.answer', { ...name, position, answer })}
        onReveal={() => call('practice.rubric', name)}
      />
      <Failure error={work.error} />
      <div class="small">
        <button class="link-button" onClick={() => work.run(() => call('practice.discard', name))}>
          Discard this attempt
        </button>
      </div>
    </div>
  );
}

mount('assessment', AssessmentPage);
