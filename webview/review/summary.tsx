import type { Standing } from '../../src/core/review/asking';
import { counted } from '../../src/formats/words/counted';
import { Button } from '../shared/controls';
import { useFocus, useQuery } from '../shared/hooks';
import { call, runCommand, send } from '../shared/host';
import { Icon } from '../shared/icon';
import { InlineMarkdown } from '../shared/markdown';
import { Key, useKeys } from '../shared/question/keys';
import { inDays } from './days';
import { BATCH, type Sitting } from './sitting';

/** What the page shows when the queue is empty: how it went, and what can still be done. */
export function Summary({ sitting, standing }: { sitting: Sitting; standing: Standing }) {
  const { reviewed, held, ahead } = standing;
  const { value: counts } = useQuery(() => call('review.due'));
  const root = useFocus<HTMLElement>(true);
  const isEmpty = reviewed + held + ahead === 0;
  const close = () => send({ type: 'close' });
  useKeys({
    m: held > 0 ? sitting.reviewMore : undefined,
    p: ahead > 0 ? sitting.practise : undefined,
    escape: close,
  });

  return (
    <section class="summary panel stack" tabIndex={-1} ref={root}>
      <h2>
        <Icon name={isEmpty ? 'book' : 'pass'} />{' '}
        {reviewed > 0 ? 'Done for today' : isEmpty ? 'Nothing to review yet' : 'Nothing is due'}
      </h2>
      {isEmpty && (
        <p>
          Questions come from the cards that you read, and from what you mark as still fuzzy in a
          debrief.
        </p>
      )}
      {reviewed > 0 && <Tally standing={standing} />}
      <Outlook standing={standing} />
      <div class="row">
        {isEmpty && (
          <Button appearance="primary" onClick={() => void runCommand('etude.startLesson')}>
            Start Lesson
          </Button>
        )}
        <Button appearance={isEmpty ? 'secondary' : 'primary'} onClick={close}>
          Close
          <Key name="Esc" />
        </Button>
        {held > 0 && (
          <Button onClick={sitting.reviewMore}>
            Review {Math.min(held, BATCH)} More
            <Key name="M" />
          </Button>
        )}
        {ahead > 0 && (
          <Button onClick={sitting.practise}>
            Practise Ahead
            <Key name="P" />
          </Button>
        )}
      </div>
      {counts && counts.questions + counts.suspended > 0 && (
        <div class="row tools small">
          {counts.questions > 0 && (
            <button class="link-button" onClick={() => void runCommand('etude.exportToAnki')}>
              Export to Anki
            </button>
          )}
          {counts.suspended > 0 && (
            <button class="link-button" onClick={() => void runCommand('etude.unsuspendQuestions')}>
              {counts.suspended} suspended
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function Tally({ standing: { reviewed, again, missed } }: { standing: Standing }) {
  const figures = { Reviewed: reviewed, 'Right first time': reviewed - again, Missed: again };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div>
            <dt class="muted small">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {missed.length > 0 && (
        <div class="stack tight">
          <h3 class="eyebrow">What you missed</h3>
          <ul>
            {missed.map((title) => (
              <li>
                <InlineMarkdown text={title} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

function Outlook({ standing: { held, upcoming } }: { standing: Standing }) {
  if (held > 0) return <p>Waiting beyond today's limit: {held}.</p>;
  if (!upcoming) return null;
  return (
    <p>
      Next: {counted(upcoming.count, 'question')} {inDays(upcoming.inDays)}.
    </p>
  );
}
