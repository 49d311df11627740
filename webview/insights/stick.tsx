import { useContext, useState } from 'preact/hooks';
import type { Stick } from '../../src/core/insights/stick';
import { counted } from '../../src/formats/words/counted';
import { runCommand } from '../shared/host';
import { Icon, type IconName } from '../shared/icon';
import { CommitReading } from './commit-reading';
import { CardLink, Section } from './parts';
import { ShowRecords } from './records';
import { dateText, percentText } from './text';

const VERDICTS: Record<Stick['verdict'], { label: string; icon: IconName }> = {
  stopped: { label: 'Not seen since', icon: 'pass-filled' },
  fewer: { label: 'Seen less often', icon: 'arrow-down' },
  more: { label: 'Seen more often', icon: 'arrow-up' },
  unclear: { label: 'No clear change', icon: 'dash' },
  early: { label: 'Too early to tell', icon: 'watch' },
  'no-baseline': { label: 'Too little to compare', icon: 'circle-large' },
};
const UNITS = {
  lines: { noun: 'line', work: 'changed line', rate: 'per 1,000 lines' },
  days: { noun: 'active day', work: 'active day', rate: 'per day' },
};
const FIRST_SHOWN = 4;

export function StickSection({ sticks: all }: { sticks: Stick[] }) {
  const sticks = all.filter(wasSeen);
  const unseen = all.filter((stick) => !wasSeen(stick));
  const [isWhole, setWhole] = useState(false);
  return (
    <Section title="Did it stick?" summary={summaryOf(sticks)}>
      {all.length > 0 && <CommitReading cards={all.length} />}
      {sticks.length > 0 && (
        <>
          <ul class="plain-list pair">
            {(isWhole ? sticks : sticks.slice(0, FIRST_SHOWN)).map((stick) => (
              <StickCard key={stick.card} stick={stick} />
            ))}
          </ul>
          <div class="row spread top small">
            <Method />
            {sticks.length > FIRST_SHOWN && (
              <button
                class="link-button"
                aria-expanded={isWhole}
                onClick={() => setWhole(!isWhole)}
              >
                {isWhole ? 'Show fewer' : `Show all ${sticks.length} cards`}
              </button>
            )}
          </div>
        </>
      )}
      {unseen.length > 0 && <Unseen sticks={unseen} />}
    </Section>
  );
}

/** With no mistake on either side there is nothing to draw, and only the counts are given. */
function Unseen({ sticks }: { sticks: Stick[] }) {
  return (
    <details class="small" open={sticks.length <= FIRST_SHOWN}>
      <summary class="muted">
        {counted(sticks.length, 'card')} with no mistake counted so far
      </summary>
      <ul class="plain-list rows">
        {sticks.map(({ card, title, before, after, unit }) => (
          <li key={card} class="row spread">
            <CardLink card={card} title={title} />
            <span class="muted">
              {before.exposure + after.exposure === 0
                ? 'no work counted yet'
                : `none in ${counted(before.exposure + after.exposure, UNITS[unit].work)}`}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function wasSeen({ before, after, setAside }: Stick): boolean {
  return before.hits + after.hits + setAside > 0;
}

function StickCard({ stick }: { stick: Stick }) {
  const { card, title, topic, taught, verdict } = stick;
  const show = useContext(ShowRecords);
  const showDays = () => show({ label: title, mark: { of: 'stick', name: card } });
  return (
    <li class={`panel stick ${verdict}`}>
      <p class="verdict">
        <Icon name={VERDICTS[verdict].icon} /> {VERDICTS[verdict].label}
      </p>
      <header>
        <h3>
          <button class="title-button" onClick={() => void runCommand('etude.openCard', card)}>
            {title}
          </button>
        </h3>
        <p class="muted small">
          {topic} · met {dateText(taught)} · counted{' '}
          {stick.source === 'commits' ? 'in your commits' : 'as you worked'}
        </p>
      </header>
      <button class="timeline" aria-label={`When it appeared: ${title}`} onClick={showDays}>
        <Timeline marks={stick.marks} />
      </button>
      <dl class="sides">
        <Side name="Before" side={stick.before} stick={stick} />
        <Side name="After" side={stick.after} stick={stick} />
      </dl>
      <p class="small">{observationOf(stick)}</p>
    </li>
  );
}

/** With too little to compare, a rate would mislead, so the count takes its place. */
function Side({ name, side, stick }: { name: string; side: Stick['before']; stick: Stick }) {
  const unit = UNITS[stick.unit];
  const times = counted(side.hits, 'time');
  const work = `in ${counted(side.exposure, unit.noun)}`;
  const hasRate = stick.verdict !== 'no-baseline';
  return (
    <div>
      <dt class="eyebrow">{name}</dt>
      <dd>
        <span class="rate">{hasRate ? rateText(side.rate) : times}</span>{' '}
        <span class="muted small">{hasRate ? unit.rate : work}</span>
      </dd>
      {hasRate && <dd class="muted small">{`${times} ${work}`}</dd>}
    </div>
  );
}

/** A bar for each stretch with hits, a dash for one with work but none, and nothing for no work. */
function Timeline({ marks }: Pick<Stick, 'marks'>) {
  const highest = Math.max(...[...marks.before, ...marks.after].map((hits) => hits ?? 0));
  return (
    <>
      {(['before', 'after'] as const).map((side) => (
        <span key={side} class={side}>
          {marks[side].map((hits, index) => (
            <i
              key={index}
              class={hits === null ? 'idle' : hits === 0 ? 'clean' : 'hit'}
              style={hits ? { height: percentText(hits / highest) } : {}}
            />
          ))}
        </span>
      ))}
    </>
  );
}

function Method() {
  return (
    <details class="grow">
      <summary class="muted">How this is counted</summary>
      <div class="stack tight muted method">
        <p>
          Each card compares the 13 weeks before you first met it with all the time since, whatever
          period you choose. Bars are stretches in which the mistake appeared, and dashes are
          stretches of work without it. Lines are those that you changed. Both sides are counted in
          the same way: as you worked, or, where git knows more of the time before, in your own
          commits.
        </p>
        <p>
          A card often comes because its mistake has just appeared, so that day is not counted, and
          neither is the day of the card. A change is named only when chance alone would give it
          less than one time in twenty.
        </p>
        <p>This is an observation, not proof of a cause. Your work may have changed too.</p>
      </div>
    </details>
  );
}

function summaryOf(sticks: Stick[]): string {
  if (sticks.length === 0) {
    return 'Many cards are about a mistake. This shows how often it appeared in your own work before you met the card, and since.';
  }
  const count = (...verdicts: Stick['verdict'][]) =>
    sticks.filter(({ verdict }) => verdicts.includes(verdict)).length;
  const compared = sticks.length - count('early', 'no-baseline');
  if (compared === 0)
    return 'There is too little data to compare any card yet. Here are the counts so far.';
  const better = count('stopped', 'fewer');
  return `Of ${counted(compared, 'mistake')} with enough data, ${better} ${better === 1 ? 'has' : 'have'} appeared less often in your work since the card.`;
}

function observationOf({ verdict, before, after, needed, unit, setAside }: Stick): string {
  const expected = Math.round((before.hits / before.exposure) * after.exposure);
  switch (verdict) {
    case 'early':
      return `About ${counted(roundedUp(needed), `more ${UNITS[unit].work}`)} will give enough to compare.`;
    case 'no-baseline':
      return `Too little was seen before the card to give a rate worth comparing.${setAside > 0 ? ` It also appeared ${counted(setAside, 'time')} in the lead-up to the card, which is not counted.` : ''}`;
    case 'unclear':
      return `The earlier rate would give about ${expected} by now. A difference this small can be chance.`;
    default:
      return `At the earlier rate it would have appeared about ${counted(expected, 'time')} by now.`;
  }
}

function roundedUp(count: number): number {
  const step = count > 100 ? 100 : 1;
  return Math.ceil(count / step) * step;
}

function rateText(rate: number | null): string {
  return rate?.toLocaleString('en-US', { maximumSignificantDigits: 2 }) ?? '–';
}
