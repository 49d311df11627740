import { useState } from 'preact/hooks';
import type { PresentedQuestion } from '../../src/core/cards/answers';
import type { StudiedCard } from '../../src/core/cards/showing';
import type { TutorActions } from '../../src/editor/tutor/page-access';
import { counted } from '../../src/formats/words/counted';
import { Button, Spinner } from './controls';
import { useQuery, useWork } from './hooks';
import { actionsOf } from './host';
import { Code } from './markdown';
import { Failure } from './parts';

const act = actionsOf<TutorActions>();

export function describeRuns({ ran = [], questions }: StudiedCard): string {
  return ran.length ? `${ran.length} of ${counted(questions.length, 'answer')} run` : 'unchecked';
}

export function describeRun({ ran = [] }: StudiedCard, question: PresentedQuestion): string {
  if (!ran.includes(question.id)) return 'Not run: the model’s answer is unchecked.';
  const language =
    'language' in question ? question.language : (/```(\w+)/.exec(question.prompt)?.[1] ?? '');
  const place = /sql|postgres/i.test(language) ? ' in SQLite' : '';
  const caveat = /^(ts|typescript)$/i.test(language) ? ' Types were not checked.' : '';
  return `The answer was confirmed by running the code${place}.${caveat}`;
}

export function ClaimsAccount({ card: { dropped } }: { card: StudiedCard }) {
  if (!dropped) return null;
  return (
    <p class="callout">
      {counted(dropped, 'question')} {dropped === 1 ? 'was' : 'were'} dropped, because the code did
      not do what the model said. The explanation was not checked, and may share the mistake.
    </p>
  );
}

/** Shows the programs behind a model's answer, and runs them on a click. */
export function RunClaims(named: { card: string; question: string }) {
  const { value: programs = [] } = useQuery(
    () => act('claims', named),
    [named.card, named.question],
  );
  const [difference, setDifference] = useState<string>();
  const work = useWork();
  const run = () =>
    work.run(async (signal) => {
      const shown = programs.map(({ code }) => code);
      setDifference((await act('runClaims', { ...named, shown }, { signal })).difference);
    });
  if (programs.length === 0) return null;
  return (
    <details>
      <summary class="small">Check this answer by running it</summary>
      <div class="stack tight">
        <p class="muted">
          A model wrote this code, and it will run on your machine with your rights. Read it first.
        </p>
        {programs.map(({ code, language }) => (
          <pre class="source" tabIndex={0}>
            <Code text={code} language={language} />
          </pre>
        ))}
        <div class="row">
          {work.isBusy && <Spinner label="Running" />}
          <Button icon={work.isBusy ? undefined : 'play'} onClick={work.isBusy ? work.cancel : run}>
            {work.isBusy ? 'Stop' : 'Run on This Machine'}
          </Button>
        </div>
        {difference && (
          <div class="callout stack tight" role="status">
            <strong>It did not do what the model said.</strong>
            <pre tabIndex={0}>{difference}</pre>
            <div>
              <Button onClick={() => work.run(() => act('dropQuestion', named))}>
                Drop This Question
              </Button>
            </div>
          </div>
        )}
        <Failure error={work.error} />
      </div>
    </details>
  );
}
