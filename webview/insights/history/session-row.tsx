import type { RenderableProps } from 'preact';
import { useState } from 'preact/hooks';
import type { ListedSession } from '../../../src/core/history/sessions';
import type { InputOf } from '../../../src/service/api';
import { Button, TextField } from '../../shared/controls';
import { useWork } from '../../shared/hooks';
import { call } from '../../shared/host';
import { Failure, Tag } from '../../shared/parts';

type Correction = Pick<InputOf<'sessions.correct'>, 'action' | 'endAt'>;

interface Props {
  session: ListedSession;
  /** A list of one topic shows that topic's part of a sitting, and corrects no more than that. */
  reach: 'session' | 'sitting';
  onDiscarded: () => void;
}

export function SessionRow({ session, reach, onDiscarded }: Props) {
  const { topic, id, end, likelyEnd, validated, split } = session;
  const [isOpen, setOpen] = useState(likelyEnd !== undefined);
  const [typedEnd, setTypedEnd] = useState<string>();
  const endAt = typedEnd ?? readable(likelyEnd ?? end ?? session.lastActive);
  const [laterEnd, setLaterEnd] = useState<string>();
  const work = useWork();
  const correct = (correction: Correction) =>
    work.run(async () => {
      setLaterEnd(undefined);
      await call('sessions.correct', { topic, id, reach, ...correction }).catch(
        (error: Error & { code?: string }) => {
          if (error.code === 'would-lengthen') setLaterEnd(correction.endAt);
          throw error;
        },
      );
      if (correction.action === 'discard') onDiscarded();
    });
  const trim = () => correct({ action: 'trim', endAt });

  return (
    <details
      class="session"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <Subject session={session}>
          {likelyEnd && <Tag>check the end</Tag>}
          {validated && <Tag>confirmed</Tag>}
        </Subject>
      </summary>
      {isOpen && (
        <div class="stack">
          {likelyEnd && (
            <p class="callout">
              Your coding agent closed this long after its last activity. It probably ended at{' '}
              {likelyEnd.slice(-5)}.
            </p>
          )}
          {split.length > 1 && (
            <p>{split.map(([name, minutes]) => `${name} ${minutes || '< 1'} min`).join(' · ')}</p>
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
          <div class="row filters">
            <TextField label="Real end" value={endAt} onInput={setTypedEnd} onSubmit={trim} />
            <Button appearance={likelyEnd ? 'primary' : 'secondary'} onClick={trim}>
              Trim
            </Button>
            {laterEnd === endAt && (
              <Button onClick={() => correct({ action: 'extend', endAt })}>Extend</Button>
            )}
            {!validated && <Button onClick={() => correct({ action: 'confirm' })}>Confirm</Button>}
            <Button onClick={() => correct({ action: 'discard' })}>Discard</Button>
          </div>
        </div>
      )}
    </details>
  );
}

export function Subject({ session, children }: RenderableProps<{ session: ListedSession }>) {
  return (
    <>
      <span class="when muted">
        {readable(session.start)}–{session.end?.slice(-5) ?? 'now'}
      </span>
      <span class="grow">{subjectOf(session)}</span>
      {children}
      <span class="minutes">{session.minutes || '< 1'} min</span>
    </>
  );
}

export function readable(wallTime: string): string {
  return wallTime.replace('T', ' ');
}

/** Reviews and study with no lesson are filed under the topic `general`. */
function subjectOf({ lesson, split, activities }: ListedSession): string {
  const topics = split.map(([topic]) => topic).filter((topic) => topic !== 'general');
  if (lesson !== undefined || topics.length > 0) return lesson ?? topics.join(', ');
  const isReview = activities.length > 0 && activities.every(({ kind }) => kind === 'cards');
  return isReview ? 'Review' : 'General study';
}
