import { useContext } from 'preact/hooks';
import type { ProgressFigures } from '../../src/core/insights/progress';
import { counted } from '../../src/formats/words/counted';
import { runCommand } from '../shared/host';
import { Icon } from '../shared/icon';
import { ChartPanel } from './chart';
import { act, Link, Panel } from './parts';
import { ShowRecords } from './records';
import { dateText, dayText } from './text';

const MOST_STRUGGLES = 5;
const MOST_STRENGTHS = 5;
const HIGHEST_QUIZ_LEVEL = 5;
const KINDS = { exam: 'Exams', quiz: 'Quizzes', exercise: 'Exercises' };
const GAP_ICONS = {
  addressed: 'pass-filled',
  'in progress': 'circle-large-filled',
  untouched: 'circle-large',
} as const;

export function StruggleList({ struggles }: ProgressFigures) {
  const show = useContext(ShowRecords);
  const open = (theme: string, hasRecords: boolean) =>
    hasRecords
      ? show({ label: theme, mark: { of: 'struggle', name: theme } })
      : act('openFile', { path: 'insights.md' });
  const shown = struggles.slice(0, MOST_STRUGGLES);
  return (
    <Panel
      title="Struggles"
      caption="What you found hard, and in how many sessions, or stretches of study"
      empty="What you found hard in lessons, exercises and exams is collected here."
      isEmpty={struggles.length === 0}
    >
      <ul class="plain-list rows">
        {shown.map(({ theme, sessions, topics, lastSeen, ...marks }) => (
          <li key={theme}>
            <div class="row">
              <Link onClick={() => open(theme, marks.hasRecords)}>{theme}</Link>
              {marks.isPointedOut && <span class="tag pointed">Keeps coming back</span>}
            </div>
            <p class="muted small">
              {counted(sessions, 'session')}
              {marks.isCrossTopic && ` across ${topics} topics`}
              {lastSeen && ` · last seen ${dateText(lastSeen)}`}
            </p>
          </li>
        ))}
      </ul>
      {struggles.length > MOST_STRUGGLES && (
        <p class="muted small">And {struggles.length - MOST_STRUGGLES} more.</p>
      )}
    </Panel>
  );
}

export function GapList({ gaps, strengths }: ProgressFigures) {
  return (
    <Panel
      title="Gaps and strengths"
      caption="A gap is something that your profile says you want to learn"
    >
      {gaps.length + strengths.length === 0 && (
        <p class="muted">Name your gaps there, and see here which have had a lesson.</p>
      )}
      <ul class="plain-list rows">
        {gaps.map(({ gap, state, difficulty }) => (
          <li key={gap} class={`row item ${state === 'addressed' ? 'done' : ''}`}>
            <Icon name={GAP_ICONS[state]} />
            <span class="grow">{gap}</span>
            <span class="muted small">{[state, difficulty].filter(Boolean).join(' · ')}</span>
            {state === 'untouched' && (
              <button
                class="link-button small"
                aria-label={`Start a lesson on ${gap}`}
                onClick={() => void runCommand('etude.startLesson', gap)}
              >
                Start
              </button>
            )}
          </li>
        ))}
        {strengths.slice(-MOST_STRENGTHS).map(({ theme }) => (
          <li key={theme} class="row item done">
            <Icon name="star-full" />
            <span class="grow">{theme}</span>
            <span class="muted small">confirmed strength</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function ScoreChart({ results }: ProgressFigures) {
  const scored = results.flatMap((result) => {
    const score = scoreOf(result);
    return score ? { ...result, score } : [];
  });
  const kinds = (['exam', 'quiz', 'exercise'] as const).filter((kind) =>
    scored.some((result) => result.kind === kind),
  );
  return (
    <ChartPanel
      title="Scores"
      caption="Each attempt. For a quiz, level 5 is 100%"
      empty="Take an exam or a quiz, or check an exercise, and its score is shown here."
      plot={{
        labels: scored.map(({ day }) => dayText(day)),
        series: kinds.map((wanted) => ({
          name: KINDS[wanted],
          as: 'points',
          values: scored.map(({ kind, score }) => (kind === wanted ? score.share * 100 : null)),
        })),
        max: 100,
        unit: '%',
      }}
      columns={['Day', 'Result']}
      entries={scored.map(({ day, topic, title, score }, index) => ({
        index,
        label: dateText(day),
        value: `${title}: ${score.text}`,
        mark: { of: 'results', fromDay: day, toDay: day, topic },
      }))}
    />
  );
}

export function ErrorChart({ errors }: ProgressFigures) {
  return (
    <ChartPanel
      title="Recurring errors"
      caption="How often you met each one"
      empty="If you let Etude record failed commands, the errors that repeat are shown here. None did in this period."
      plot={{
        labels: errors.map(({ title }) => title),
        series: [
          { name: 'In this period', as: 'bars', values: errors.map(({ recent }) => recent) },
          {
            name: 'Earlier or undated',
            as: 'rest',
            values: errors.map(({ total, recent }) => total - recent),
          },
        ],
        isSideways: true,
      }}
      columns={['Error', 'Times']}
      entries={errors.map(({ capture, title, recent, total, status }, index) => ({
        index,
        label: title,
        value: `${recent} in this period, ${total} in all (${status})`,
        mark: { of: 'error', name: capture },
      }))}
    />
  );
}

function scoreOf({ score, total, edges }: ProgressFigures['results'][number]) {
  if (edges.length > 0) {
    const mean = edges.reduce((sum, { level }) => sum + level, 0) / edges.length;
    const text = edges.map(({ subject, level }) => `${subject} L${level}`).join(', ');
    return { share: mean / HIGHEST_QUIZ_LEVEL, text };
  }
  return total ? { share: (score ?? 0) / total, text: `${score} of ${total}` } : undefined;
}
