import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { ProgressFigures } from '../../src/core/insights/progress';
import type { Mark } from '../../src/core/insights/records';
import { counted } from '../../src/formats/words/counted';
import { durationText } from '../../src/formats/words/duration';
import { ChartPanel, MarkTable } from './chart';
import { Panel } from './parts';
import { ShowRecords } from './records';
import { dateText, DAY, monthText } from './text';

const MOST_BARS = 8;
/** The least minutes for each darker shade. */
const SHADES = [0, 15, 30, 60];
const ACTIVITIES = new Map([
  ['cards', 'Reviews'],
  ['teaching', 'Lessons'],
  ['logged', 'Logged, not timed'],
]);

export function Calendar({ calendar, toDay, topic }: ProgressFigures) {
  const show = useContext(ShowRecords);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo({ left: scroller.current.scrollWidth }), []);
  const entries = calendar.days.map(({ day, minutes }, index) => ({
    index,
    day,
    shade: SHADES.filter((least) => minutes >= least).length,
    label: dateText(day),
    value: durationText(minutes),
    mark: { of: 'study' as const, fromDay: day, toDay: day, topic },
  }));
  const byDay = new Map(entries.map((entry) => [entry.day, entry]));
  const first = Date.parse(calendar.fromDay);
  const days = Array.from({ length: (Date.parse(toDay) - first) / DAY + 1 }, (_, index) =>
    new Date(first + index * DAY).toISOString().slice(0, 10),
  );
  const title = 'A year of study';
  const caption =
    entries.length > 0
      ? `You studied on ${counted(entries.length, 'day')}. A stronger colour means more time`
      : 'Each day on which you study fills a square';

  return (
    <Panel title={title} caption={caption}>
      <div class="year" ref={scroller} role="img" aria-label={caption} tabIndex={0}>
        <div class="days">
          {days.map((day, index) => {
            const entry = byDay.get(day);
            const isFirstMonday = day.slice(8) <= '07' && index < days.length - 7;
            return [
              index % 7 === 0 && <span class="muted">{isFirstMonday && monthText(day)}</span>,
              <i
                key={day}
                class={`shade-${entry?.shade ?? 0}`}
                title={entry && `${entry.label}: ${entry.value}`}
                onClick={entry && (() => show(entry))}
              />,
            ];
          })}
        </div>
      </div>
      {entries.length > 0 && (
        <MarkTable title={title} columns={['Day', 'Time']} entries={entries.toReversed()} />
      )}
    </Panel>
  );
}

export function TimeCharts({ byTopic, byActivity, fromDay, toDay, topic }: ProgressFigures) {
  const mark = { of: 'study' as const, fromDay, toDay, topic };
  return (
    <div class="pair">
      <TimeChart
        by="Topic"
        rows={byTopic.map(({ topic, ...row }) => ({ ...row, mark: { ...mark, topic } }))}
      />
      <TimeChart
        by="Activity"
        rows={byActivity.map(({ name, minutes }) => ({
          name: ACTIVITIES.get(name) ?? name.charAt(0).toUpperCase() + name.slice(1),
          minutes,
          mark: { ...mark, name },
        }))}
      />
    </div>
  );
}

function TimeChart(props: { by: string; rows: { name: string; minutes: number; mark: Mark }[] }) {
  const { by, rows } = props;
  const drawn = rows.slice(0, MOST_BARS);
  const isInHours = (rows[0]?.minutes ?? 0) >= 180;
  const values = drawn.map(({ minutes }) => (isInHours ? minutes / 60 : minutes));
  return (
    <ChartPanel
      title={`Active time by ${by.toLowerCase()}`}
      caption={rows.length > MOST_BARS ? `The top ${MOST_BARS} of ${rows.length}` : undefined}
      empty="No time in this period. It counts by itself while you use a lesson, a card or a review."
      plot={{
        labels: drawn.map(({ name }) => name),
        series: [{ name: 'Time', as: 'bars', values }],
        isSideways: true,
        unit: isInHours ? ' h' : ' min',
      }}
      columns={[by, 'Time']}
      entries={rows.map(({ name, minutes, mark }, index) => {
        return { index, label: name, value: durationText(minutes), mark };
      })}
    />
  );
}
