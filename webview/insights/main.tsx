import type { InsightsParameters, Part } from '../../src/editor/insights';
import { useDraft } from '../shared/hooks';
import { mount } from '../shared/mount';
import { Entries } from './history/entries';
import { Sessions } from './history/sessions';
import { Overview } from './overview';
import { Reports } from './reports';
import { PeriodChoice, TopicChoice, useScope } from './scope';
import './insights.css';
import './history/history.css';

const PARTS = {
  overview: { label: 'Overview', View: Overview },
  history: { label: 'History', View: Entries },
  sessions: { label: 'Sessions', View: Sessions },
  reports: { label: 'Reports', View: Reports },
};

function InsightsPage(asked: InsightsParameters) {
  const [kept, setShown] = useDraft('part', asked);
  const { part = 'overview' } = kept.request === asked.request ? kept : asked;
  const { scope, setPeriod, setTopic } = useScope();
  const { View } = PARTS[part];
  return (
    <div class="wide stack insights">
      <header class="row masthead">
        <h1 class="grow">Insights</h1>
        <PeriodChoice period={scope.period} onChange={setPeriod} />
        {part !== 'reports' && <TopicChoice topic={scope.topic} onChange={setTopic} />}
      </header>
      <nav class="tabs" aria-label="Insights">
        {(Object.keys(PARTS) as Part[]).map((each) => (
          <button
            aria-current={each === part && 'page'}
            onClick={() => setShown({ ...asked, part: each })}
          >
            {PARTS[each].label}
          </button>
        ))}
      </nav>
      <View {...scope} onAllTime={() => setPeriod('all')} />
    </div>
  );
}

mount('insights', InsightsPage);
