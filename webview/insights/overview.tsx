import { useState } from 'preact/hooks';
import type { MemoryFigures } from '../../src/core/insights/memory';
import type { ProgressFigures } from '../../src/core/insights/progress';
import { counted } from '../../src/formats/words/counted';
import { durationText } from '../../src/formats/words/duration';
import { useQuery } from '../shared/hooks';
import { call } from '../shared/host';
import { Failure } from '../shared/parts';
import { whenIdle } from './idle';
import { ConfidenceChart, FadingList, ForecastChart, RecallChart } from './memory';
import { NowSection } from './now';
import { OwnCodeSection } from './own-code';
import { Section } from './parts';
import { ErrorChart, GapList, ScoreChart, StruggleList } from './progress';
import { Records, ShowRecords, type Selection } from './records';
import type { Scope } from './scope';
import { StickSection } from './stick';
import { Calendar, TimeCharts } from './time';

export function Overview({ period, topic }: Scope) {
  const [selection, setSelection] = useState<Selection>();
  const now = useQuery(() => call('status.get'));
  const memory = useQuery(() => call('insights.memory', { period, topic }), [period, topic]);
  // These lie far below, and must not compete with the top of the page.
  const isTopShown = (memory.value ?? memory.error) !== undefined;
  const progress = useQuery(
    async () => isTopShown && whenIdle().then(() => call('insights.progress', { period, topic })),
    [period, topic, isTopShown],
  );
  if (!now.value) return <Failure error={now.error} />;
  return (
    <ShowRecords.Provider value={setSelection}>
      <Failure error={memory.error ?? progress.error ?? now.error} />
      <NowSection now={now.value} figures={memory.value} />
      {memory.value && <MemorySections {...memory.value} />}
      {progress.value && <ProgressSections {...progress.value} />}
      {selection && <Records {...selection} onClose={() => setSelection(undefined)} />}
    </ShowRecords.Provider>
  );
}

function MemorySections(figures: MemoryFigures) {
  return (
    <>
      <OwnCodeSection {...figures} />
      <StickSection sticks={figures.sticks} />
      <Section title="Review">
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
      <Section title="Lessons and practice">
        <div class="pair">
          <StruggleList {...figures} />
          <GapList {...figures} />
          <ScoreChart {...figures} />
          <ErrorChart {...figures} />
        </div>
      </Section>
      <Section
        title="Time"
        summary={`${durationText(minutes)} in ${counted(sessions, 'session')} on ${counted(activeDays, 'day')} of this period. A session is one stretch of study.`}
      >
        <TimeCharts {...figures} />
        <Calendar {...figures} />
      </Section>
    </>
  );
}
