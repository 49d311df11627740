import type { HistoryParameters } from '../../src/editor/history';
import { Button } from '../shared/controls';
import { useDraft } from '../shared/hooks';
import { runCommand } from '../shared/host';
import { mount } from '../shared/mount';
import { Entries } from './entries';
import './history.css';
import { Sessions } from './sessions';

const TABS = [
  { tab: 'entries', label: 'Cards and lessons' },
  { tab: 'sessions', label: 'Sessions' },
] as const;

function HistoryPage(asked: HistoryParameters) {
  const [kept, setShown] = useDraft('tab', asked);
  const shown = kept.request === asked.request ? kept : asked;
  return (
    <div class="wide stack">
      <header class="row spread">
        <h1>History</h1>
        <Button icon="search" onClick={() => void runCommand('etude.search')}>
          Search
        </Button>
      </header>
      <nav class="tabs" aria-label="History">
        {TABS.map(({ tab, label }) => (
          <button
            aria-current={tab === shown.tab && 'page'}
            onClick={() => setShown({ ...shown, tab })}
          >
            {label}
          </button>
        ))}
      </nav>
      {shown.tab === 'entries' ? <Entries /> : <Sessions />}
    </div>
  );
}

mount('history', HistoryPage);
