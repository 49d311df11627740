import type { MemoryFigures } from '../../src/core/insights/memory';
import type { Tally } from '../../src/core/insights/own-code';
import { counted } from '../../src/formats/words/counted';
import type { ResultOf } from '../../src/service/api';
import { useQuery, useWork } from '../shared/hooks';
import { call } from '../shared/host';
import { Icon } from '../shared/icon';
import { Failure } from '../shared/parts';
import { Table } from './chart';
import { act, CardLink, Panel, Section } from './parts';
import { dayText, percentText } from './text';

/** Of fewer answers, a percentage would look more exact than it is. */
const LEAST_FOR_PERCENT = 10;

export function OwnCodeLead({ ownCode: { first, later, missed } }: MemoryFigures) {
  const [asked, right] = [first.asked + later.asked, first.right + later.right];
  return (
    <>
      <p class="eyebrow">Your own code</p>
      <p>
        <span class="large">
          {right} of {asked}
        </span>{' '}
        <span class="muted">{asked === 1 ? 'question' : 'questions'} right</span>
      </p>
      <Missed missed={missed} />
    </>
  );
}

function Missed({ missed }: Pick<MemoryFigures['ownCode'], 'missed'>) {
  if (missed.length === 0) return null;
  return (
    <div class="small">
      <p class="muted">Missed when last asked on your code:</p>
      <ul class="plain-list">
        {missed.map(({ title, card, returnsInDays: days }) => (
          <li>
            <CardLink card={card} title={title} />
            {days !== undefined && (
              <span class="muted">
                {' '}
                · in Review {['today', 'tomorrow'][days] ?? `in ${days} days`}
              </span>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function OwnCodeSection(figures: MemoryFigures) {
  const { value: changes = [], error } = useQuery(() => call('history.recentChanges'));
  if (figures.ownCode.byTopic.length + changes.length === 0) return <Failure error={error} />;
  return (
    <Section title="Your own code">
      <Failure error={error} />
      <div class="pair">
        <Accuracy {...figures} />
        {changes.length > 0 && <RecentChanges changes={changes} />}
      </div>
    </Section>
  );
}

function Accuracy({ ownCode: { byTopic }, fromDay, toDay }: MemoryFigures) {
  const title = 'Right answers by topic';
  const rows = byTopic.map(({ topic, name, first, later }) => ({
    key: topic,
    label: name,
    mark: { of: 'own-code' as const, fromDay, toDay, topic },
    cells: [<RightAnswers {...first} />, <RightAnswers {...later} />],
  }));
  return (
    <Panel
      title={title}
      caption="First try is your first question on an idea. Later is any new question on it after that."
      empty="No answers in this period. Study a change to get questions on it."
      isEmpty={rows.length === 0}
    >
      <Table title={title} columns={['Topic', 'First try', 'Later']} rows={rows} />
    </Panel>
  );
}

function RightAnswers({ asked, right }: Tally) {
  if (asked === 0) return <span class="muted">none asked</span>;
  return (
    <>
      {right} of {asked}
      {asked >= LEAST_FOR_PERCENT && <span class="muted"> ({percentText(right / asked)})</span>}
    </>
  );
}

function RecentChanges({ changes }: { changes: ResultOf<'history.recentChanges'> }) {
  const work = useWork();
  const count = changes.filter(({ studied }) => studied).length;
  return (
    <Panel
      title="Recent changes"
      caption={`${count} of ${changes.length} studied. These are the newest here, whatever the period and topic.`}
    >
      <Failure error={work.error} />
      <ul class="plain-list rows">
        {changes.map(({ folder, revision, title, day, lines, studied }) => (
          <li key={folder + revision} class={`row item change ${studied ? 'done' : ''}`}>
            <Icon name={studied ? 'pass-filled' : 'circle-large'} />
            <div class="grow">
              <p class="clipped" title={title}>
                {title}
              </p>
              <p class="muted small">
                {dayText(day)} · {counted(lines, 'line')}
                {studied && ` · ${studied.right} of ${studied.asked} right`}
              </p>
            </div>
            <button
              class="link-button"
              aria-label={`${studied ? 'Reopen' : 'Study'} ${title}`}
              onClick={() => work.run(() => act('study', { folder, revision }))}
            >
              {studied ? 'Reopen' : 'Study'}
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
