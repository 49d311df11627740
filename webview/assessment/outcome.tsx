import type { AssessmentView } from '../../src/core/practice/assessment';
import type { SittingName } from '../../src/core/practice/sittings';
import type { Score } from '../../src/formats/progress/log';
import { Button } from '../shared/controls';
import { useFocus, useWork } from '../shared/hooks';
import { call } from '../shared/host';
import { Icon } from '../shared/icon';
import { Failure, Progress } from '../shared/parts';
import { Question } from '../shared/question/question';

export function Outcome({ name, view }: { name: SittingName; view: AssessmentView }) {
  const { exam, quiz, marked, seed, last } = view;
  const heading = useFocus<HTMLHeadingElement>(true);
  const work = useWork();
  const overall = exam?.rubric && {
    met: exam.choice.met + exam.rubric.met,
    total: exam.choice.total + exam.rubric.total,
  };
  return (
    <>
      <section class="panel stack">
        <h2 tabIndex={-1} ref={heading}>
          Your result {last && <span class="muted small">{last.day}</span>}
        </h2>
        <div class="columns">
          <Figure label="Score" score={overall} />
          <Figure label="Checked answers" score={exam?.choice ?? quiz?.score} />
          <Figure label="Rubric points" score={exam?.rubric} />
        </div>
        {quiz && <Levels topic={view.topic} quiz={quiz} />}
        <Failure error={work.error} />
        <div>
          <Button onClick={() => work.run(() => call('practice.begin', name))}>
            Take It Again
          </Button>
        </div>
      </section>
      <section class="stack tight">
        <h2>Feedback</h2>
        {marked.map(({ title, question, answer, shown }, index) => (
          <details
            class={`marked ${shown.correct ? 'right' : 'wrong'}`}
            open={!shown.correct || shown.overruled}
          >
            <summary>
              <Icon name={shown.correct ? 'pass-filled' : 'error'} />
              <span class="visually-hidden">{shown.correct ? 'Right' : 'Missed'}:</span> {title}
            </summary>
            <Question
              question={question}
              draftKey={`${seed}:${index}`}
              result={{ answer, shown }}
              onAnswer={() => Promise.resolve()}
              onOverrule={() => call('practice.overrule', { ...name, position: index })}
              onReveal={() => Promise.resolve(shown)}
            />
          </details>
        ))}
      </section>
    </>
  );
}

function Figure({ label, score }: { label: string; score: Score | undefined }) {
  if (!score?.total) return null;
  return (
    <p class="figure">
      <strong>
        {score.met} of {score.total}
      </strong>{' '}
      <span class="muted">{label}</span>
    </p>
  );
}

function Levels({ topic, quiz }: { topic: string; quiz: NonNullable<AssessmentView['quiz']> }) {
  const { edges, proposed, confidence } = quiz;
  const work = useWork();
  const accept = () =>
    work.run(() => call('topics.save', { id: topic, confidence: proposed, reason: 'quiz' }));
  return (
    <>
      <table class="edges">
        <caption class="visually-hidden">Level by subject</caption>
        {edges.map(({ subject, level }) => (
          <tr>
            <th scope="row">{subject}</th>
            <td>
              <Progress done={level} total={5} label={`Level in ${subject}`} />
            </td>
            <td>L{level} of 5</td>
          </tr>
        ))}
      </table>
      <div class="callout row spread" role="status">
        {confidence === proposed ? (
          <p>Your confidence is {proposed} of 10, as these answers suggest.</p>
        ) : (
          <>
            <p>
              These answers suggest a confidence of <strong>{proposed}</strong> of 10.
              {confidence !== null && ` Yours is ${confidence}.`}
            </p>
            <Button appearance="primary" onClick={accept}>
              Set It to {proposed}
            </Button>
          </>
        )}
      </div>
      <Failure error={work.error} />
    </>
  );
}
