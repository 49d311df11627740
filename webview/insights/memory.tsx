import type { MemoryFigures } from '../../src/core/insights/memory';
import { counted } from '../../src/formats/words/counted';
import { runCommand } from '../shared/host';
import { ChartPanel } from './chart';
import { Panel } from './parts';
import { dateText, dayText, percentText, rangeText, stepLabels } from './text';

export function RecallChart({ recall: { steps, target }, topic }: MemoryFigures) {
  const values = steps.map(({ asked, recalled }) => (asked > 0 ? (100 * recalled) / asked : null));
  const lowest = Math.min(target * 100, ...values.filter((value) => value !== null));
  return (
    <ChartPanel
      title="Remembered in review"
      caption="Of the questions that were due. The target is the share that Review aims for"
      empty="Questions come back for review after a few days. How many you remember is shown here."
      plot={{
        labels: stepLabels(steps),
        series: [
          { name: 'Remembered', as: 'line', values },
          { name: 'Target', as: 'guide', values: steps.map(() => target * 100) },
        ],
        min: lowest < 50 ? 0 : 50,
        max: 100,
        unit: '%',
      }}
      columns={['When', 'Remembered']}
      entries={steps
        .map(({ asked, recalled, ...days }, index) => ({
          index,
          label: rangeText(days),
          value: `${recalled} of ${asked} (${percentText(recalled / asked)})`,
          mark: { of: 'recall' as const, ...days, topic },
        }))
        .filter(({ index }) => values[index] !== null)}
    />
  );
}

export function ForecastChart({ forecast, topic }: MemoryFigures) {
  return (
    <ChartPanel
      title="Coming reviews"
      caption="The next 30 days, without new questions"
      empty="No question that you have reviewed is due again in the next 30 days. New questions are not shown here."
      plot={{
        labels: forecast.map(({ day }) => dayText(day)),
        series: [{ name: 'Questions', as: 'bars', values: forecast.map(({ due }) => due) }],
      }}
      columns={['Day', 'Due']}
      entries={forecast.flatMap(({ day, due }, index) => {
        if (due === 0) return [];
        const mark = { of: 'due' as const, fromDay: day, toDay: day, topic };
        const label = index === 0 ? 'Today and overdue' : dateText(day);
        return { index, label, value: counted(due, 'question'), mark };
      })}
    />
  );
}

export function FadingList({ fading }: MemoryFigures) {
  // An entry that is still fuzzy has no card to open.
  const open = (card: string) =>
    card.startsWith('fuzzy:') ? runCommand('etude.review') : runCommand('etude.openCard', card);
  return (
    <Panel
      title="Fading"
      caption="Your estimated chance of remembering each card today"
      empty="Cards that you are likely to be forgetting are listed here. There are none now."
      isEmpty={fading.count === 0}
    >
      <ul class="plain-list rows">
        {fading.cards.map(({ card, title, recall }) => (
          <li key={card} class="row top">
            <button class="link-button grow" onClick={() => void open(card)}>
              {title}
            </button>
            <span>{percentText(recall)}</span>
          </li>
        ))}
      </ul>
      {fading.count > fading.cards.length && (
        <p class="muted small">And {fading.count - fading.cards.length} more.</p>
      )}
    </Panel>
  );
}

export function ConfidenceChart({ confidence: { steps, lines } }: MemoryFigures) {
  return (
    <ChartPanel
      title="Confidence"
      caption="How well you know a topic, from 0 to 10, for those that changed most"
      empty="Confidence is how well you know a topic, from 0 to 10. Set one in the Topics view, and its changes are shown here."
      plot={{
        labels: stepLabels(steps),
        series: lines.map(({ name, values }) => ({ name, values, as: 'steps' })),
        max: 10,
      }}
      columns={['Topic and time', 'Confidence']}
      entries={lines.flatMap(({ topic, name, values }, series) =>
        steps.flatMap((step, index) => {
          const value = values[index] ?? null;
          if (value === null || value === values[index - 1]) return [];
          const mark = { of: 'confidence' as const, toDay: step.toDay, topic };
          const label = `${name}, by ${dateText(step.toDay)}`;
          return { index, series, label, value: `${name}: ${value}`, mark };
        }),
      )}
    />
  );
}
