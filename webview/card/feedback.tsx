import type { CardView } from '../../src/editor/coach/card-page';
import { Button } from '../shared/controls';
import { useWork } from '../shared/hooks';
import { call, runCommand } from '../shared/host';
import { Icon } from '../shared/icon';
import { Failure } from '../shared/parts';

const ANSWERS = [
  { feedback: 'know', label: 'I Knew This' },
  { feedback: 'dont_know', label: 'New to Me' },
  { feedback: 'skip', label: 'Skip' },
] as const;

const FAMILIARITIES = [
  { familiarity: 'fluent', label: 'Fluent (6–7)' },
  { familiarity: 'unsure', label: 'Unsure (4–5)' },
  { familiarity: 'new', label: 'New to It (2–3)' },
] as const;

export function FeedbackPanel({ view }: { view: CardView }) {
  const { id: card, topic } = view.card;
  const work = useWork();
  const given = view.taught?.skipped ? 'skip' : view.taught?.feedback;
  return (
    <section class="panel stack">
      <h2>Did you know this already?</h2>
      <div class="row">
        {ANSWERS.map(({ feedback, label }) => (
          <button
            class="answer"
            aria-pressed={feedback === given}
            onClick={() => work.run(() => call('coach.feedback', { card, feedback }))}
          >
            {feedback === given && <Icon name="check" />} {label}
          </button>
        ))}
      </div>
      <p class={given ? 'muted' : 'visually-hidden'} role="status">
        {given && outcomeOf(view)}
      </p>
      {view.offersStar && (
        <div class="callout row spread">
          <span>Worth coming back to?</span>
          <Button
            icon="star-empty"
            onClick={() => work.run(() => call('coach.star', { card, starred: true }))}
          >
            Star This Card
          </Button>
        </div>
      )}
      {view.offersTracking && (
        <div class="callout stack tight">
          <span>{topic} is not on your knowledge map. To track it, say how well you know it.</span>
          <div class="row">
            {FAMILIARITIES.map(({ familiarity, label }) => (
              <Button onClick={() => work.run(() => call('coach.track', { topic, familiarity }))}>
                {label}
              </Button>
            ))}
            <Button onClick={() => work.run(() => runCommand('etude.declineTracking', topic))}>
              Do Not Track
            </Button>
          </div>
        </div>
      )}
      <Failure error={work.error} />
    </section>
  );
}

function outcomeOf({ card, taught, confidence, estimate, step }: CardView): string {
  const verb = step === 0 ? 'is' : step > 0 ? 'went up, and is' : 'went down, and is';
  const noted =
    estimate === null
      ? 'Noted.'
      : `From your answers, your confidence in ${card.topic} is estimated at ${estimate} of 10.`;
  const standing =
    confidence === null ? noted : `Your confidence in ${card.topic} ${verb} ${confidence} of 10.`;
  const isReviewed = card.questions.length > 0 && !taught?.imported;
  return isReviewed ? `${standing} The questions will come back in your reviews.` : standing;
}
