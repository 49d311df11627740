import { useState } from 'preact/hooks';
import type { ListedSession } from '../../src/core/history/sessions';
import type { HistoryActions } from '../../src/editor/history';
import type { InputOf } from '../../src/service/api';
import { Button, TextField } from '../shared/controls';
import { useDraft, useFocus, useQuery, useWork } from '../shared/hooks';
import { actionsOf, call } from '../shared/host';
import { Failure, Tag } from '../shared/parts';
import { PAGE_SIZE, Pager, PeriodFilter, rangeOf, ValueFilter, type Period } from './filters';

type Correction = Pick<InputOf<'sessions.correct'>, 'action' | 'endAt'>;

const act = actionsOf<HistoryActions>();

export function Sessions() {
  const [period, setPeriod] = useDraft<Period>('sessions.period', { period: 'all' });
  const [topic, setTopic] = useDraft<string | undefined>('sessions.topic', undefined);
  const filter = { ...rangeOf(period), topic };
  const wanted = JSON.stringify(filter);
  const [page, setPage] = useState({ wanted, offset: 0 });
  const offset = page.wanted === wanted ? page.offset : 0;
  const { value: found, error } = useQuery(
    () => call('history.sessions', { ...filter, offset, limit: PAGE_SIZE }),
    [wanted, offset],
  );
  const [discarded, setDiscarded] = useState<ListedSession>();
  const undoButton = useFocus(discarded);
  const work = useWork();
  const restore = ({ topic, id }: ListedSession) =>
    work.run(async () => {
      await call('sessions.correct', { topic, id, action: 'restore' });
      setDiscarded(undefined);
    });

  return (
    <>
      <div class="filters">
        <PeriodFilter value={period} onChange={setPeriod} />
        <ValueFilter label="Topic" values={found?.topics ?? []} value={topic} onChange={setTopic} />
        <Button
          icon="export"
          disabled={!found?.total}
          onClick={() => work.run(() => act('exportSessions', filter))}
        >
          Export CSV
        </Button>
      </div>
      <Failure error={error ?? work.error} />
      {discarded && (
        <div class="callout row spread" role="status">
          Discarded the session of {readable(discarded.start)}.
          <Button elementRef={undoButton} onClick={() => restore(discarded)}>
            Undo
          </Button>
        </div>
      )}
      {found?.total === 0 && (
        <p class="muted">No sessions here. One starts when you work on a lesson or a review.</p>
      )}
      <div>
        {found?.items.map((session) => (
          <SessionRow
            key={session.key}
            session={session}
            onDiscarded={() => setDiscarded(session)}
          />
        ))}
      </div>
      <Pager
        offset={offset}
        total={found?.total ?? 0}
        onChange={(next) => setPage({ wanted, offset: next })}
      />
    </>
  );
}

function SessionRow({ session, onDiscarded }: { session: ListedSession; onDiscarded: () => void }) {
  const { topic, id, start, end, likelyEnd, validated } = session;
  const [isOpen, setOpen] = useState(likelyEnd !== undefined);
  const [typedEnd, setTypedEnd] = useState<string>();
  const endAt = typedEnd ?? readable(likelyEnd ?? end ?? session.lastActive);
  const work = useWork();
  const correct = (correction: Correction) =>
    work.run(async () => {
      await call('sessions.correct', { topic, id, ...correction });
      if (correction.action === 'discard') onDiscarded();
    });
  const trim = () => correct({ action: 'trim', endAt: endAt.trim().replace(/\s+/, 'T') });

  return (
    <details
      class="session"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <span class="when">
          {readable(start)}–{end?.slice(-5) ?? 'now'}
        </span>
        <span class="grow">{subjectOf(session)}</span>
        {likelyEnd && <Tag>check the end</Tag>}
        {validated && <Tag>confirmed</Tag>}
        <span class="minutes">{session.minutes || '< 1'} min</span>
      </summary>
      {isOpen && (
        <div class="stack">
          {likelyEnd && (
            <p class="callout">
              A hook closed this long after its last activity. It probably ended at{' '}
              {likelyEnd.slice(-5)}.
            </p>
          )}
          <ul class="plain-list small">
            {session.activities.map(({ at, kind, detail }) => (
              <li>
                <span class="muted">{at.slice(-5)}</span> {detail ? `${kind}: ${detail}` : kind}
              </li>
            ))}
            {session.files.length > 0 && <li>Files: {session.files.join(', ')}</li>}
            {session.note && <li>Note: {session.note}</li>}
          </ul>
          <Failure error={work.error} />
          <div class="filters">
            <TextField label="Real end" value={endAt} onInput={setTypedEnd} onSubmit={trim} />
            <Button appearance={likelyEnd ? 'primary' : 'secondary'} onClick={trim}>
              Trim
            </Button>
            {!validated && <Button onClick={() => correct({ action: 'confirm' })}>Confirm</Button>}
            <Button onClick={() => correct({ action: 'discard' })}>Discard</Button>
          </div>
        </div>
      )}
    </details>
  );
}

function readable(wallTime: string): string {
  return wallTime.replace('T', ' ');
}

/** Reviews and study with no lesson are filed under the topic `general`. */
function subjectOf({ lesson, currentTopic, activities }: ListedSession): string {
  if (lesson !== undefined || currentTopic !== 'general') return lesson ?? currentTopic;
  const isReview = activities.length > 0 && activities.every(({ kind }) => kind === 'cards');
  return isReview ? 'Review' : 'General study';
}
