import { useState } from 'preact/hooks';
import type { ListedSession } from '../../../src/core/history/sessions';
import { counted } from '../../../src/formats/words/counted';
import { Button } from '../../shared/controls';
import { useFocus, useWork } from '../../shared/hooks';
import { call } from '../../shared/host';
import { Failure } from '../../shared/parts';
import { act } from '../parts';
import { Found, usePages, type ListProps } from './filters';
import { readable, SessionRow, Subject } from './session-row';

export function Sessions(props: ListProps) {
  const { period, topic } = props;
  const filter = { period, topic };
  const { found, error, pager } = usePages(
    (page) => call('history.sessions', { ...filter, ...page }),
    filter,
  );
  const count = found?.total ? counted(found.total, 'session') : 'No sessions';
  const [discarded, setDiscarded] = useState<ListedSession>();
  const undoButton = useFocus(discarded);
  const work = useWork();
  const restore = ({ topic, id }: ListedSession) =>
    work.run(async () => {
      await call('sessions.correct', { topic, id, reach: 'sitting', action: 'restore' });
      setDiscarded(undefined);
    });

  return (
    <>
      <div class="row spread">
        <p class="muted">
          A session is one stretch of study. Open one to correct{' '}
          {topic === undefined ? 'its time' : 'this topic’s part of it'}.
        </p>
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
      <Found {...props} text={found && `${count} in this period.`} />
      <div>
        {found?.items.map((session) => (
          <SessionRow
            key={session.key}
            session={session}
            reach={topic === undefined ? 'sitting' : 'session'}
            onDiscarded={() => setDiscarded(session)}
          />
        ))}
      </div>
      {pager}
      <Discarded onRestore={restore} />
    </>
  );
}

function Discarded({ onRestore }: { onRestore: (session: ListedSession) => void }) {
  const { found, error, pager } = usePages((page) => call('history.discarded', page));
  if (!found?.total) return <Failure error={error} />;
  return (
    <details class="session">
      <summary>Discarded ({found.total})</summary>
      <div class="stack tight">
        {found.items.map((session) => (
          <div class="row" key={session.key}>
            <Subject session={session} />
            <Button onClick={() => onRestore(session)}>Bring Back</Button>
          </div>
        ))}
        {pager}
      </div>
    </details>
  );
}
