import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { MemoryFigures } from '../../src/core/insights/memory';
import type { ProgressFigures } from '../../src/core/insights/progress';
import { counted } from '../../src/formats/counted';
import { durationText } from '../../src/formats/duration';
import { Button, Dropdown } from '../shared/controls';
import { useDraft, useQuery } from '../shared/hooks';
import { call, runCommand } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure } from '../shared/parts';
import { whenIdle } from './idle';
import './insights.css';
import { ConfidenceChart, FadingList, ForecastChart, RecallChart } from './memory';
import { NowSection } from './now';
import { ErrorChart, GapList, ScoreChart, StruggleList } from './progress';
import { Records, ShowRecords, type Selection } from './records';
import { StickSection } from './stick';
import { Calendar, TimeCharts } from './time';

const PERIODS = [
  { value: '1w', label: 'Past week' },
  { value: '1m', label: 'Past month' },
  { value: '3m', label: 'Past 3 months' },
  { value: '12m', label: 'Past year' },
  { value: '120m', label: 'Past 10 years' },
];
/** No topic's folder can have this name. */
const ALL_TOPICS = '*';

function InsightsPage() {
  const [period, setPeriod] = useDraft('period', '3m');
  const [chosen, setTopic] = useDraft('topic', ALL_TOPICS);
  const [selection, setSelection] = useState<Selection>();
  const topic = chosen === ALL_TOPICS ? undefined : chosen;
  const now = useQuery(() => call('status.get'));
  const memory = useQuery(() => call('insights.memory', { period, topic }), [period, topic]);
  // These lie far below, and must not compete with the top of the page.
  const progress = useQuery(
    () => whenIdle().then(() => call('insights.progress', { period, topic })),
    [period, topic],
  );
  if (!now.value) return <Failure error={now.error} />;

  const known =
    progress.value?.topics.map(({ topic, name }) => ({ value: topic, label: name })) ?? [];
  const isListed = !topic || known.some(({ value }) => value === topic);
  const topics = [
    { value: ALL_TOPICS, label: 'All topics' },
    ...(isListed ? known : [{ value: topic, label: topic }, ...known]),
  ];
  return (
    <ShowRecords.Provider value={setSelection}>
      <div class="wide stack insights">
        <header class="row masthead">
          <h1 class="grow">Insights</h1>
          <Dropdown label="Period" value={period} options={PERIODS} onChange={setPeriod} />
          <Dropdown label="Topic" value={chosen} options={topics} onChange={setTopic} />
          <Button icon="file-text" onClick={() => void runCommand('etude.generateReport', period)}>
            Report
          </Button>
        </header>
        <Failure error={memory.error ?? progress.error ?? now.error} />
        <NowSection now={now.value} figures={memory.value} />
        {memory.value && <MemorySections {...memory.value} />}
        {progress.value && <ProgressSections {...progress.value} />}
      </div>
      {selection && <Records {...selection} onClose={() => setSelection(undefined)} />}
    </ShowRecords.Provider>
  );
}

function MemorySections(figures: MemoryFigures) {
  return (
    <>
      <StickSection sticks={figures.sticks} />
      <Section title="Memory">
        <div class="pair">
          <RecallChart {...figures} />
          <ForecastChart {...figures} />
          <FadingList {...figures} />
          <ConfidenceChart {...figures} />
        </div>
      </Section>
    </>
  );
}

function ProgressSections(figures: ProgressFigures) {
  const { sessions, minutes, activeDays } = figures;
  return (
    <>
      <Section title="Progress">
        <div class="pair">
          <StruggleList {...figures} />
          <GapList {...figures} />
          <ScoreChart {...figures} />
          <ErrorChart {...figures} />
        </div>
      </Section>
      <Section
        title="Time"
        summary={`${durationText(minutes)} in ${counted(sessions, 'session')} on ${counted(activeDays, 'day')} of this period.`}
      >
        <TimeCharts {...figures} />
        <Calendar {...figures} />
      </Section>
    </>
  );
}

function Section(props: { title: string; summary?: string; children: ComponentChildren }) {
  return (
    <section class="stack" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.summary && <p class="muted">{props.summary}</p>}
      </header>
      {props.children}
    </section>
  );
}

mount('insights', InsightsPage);
