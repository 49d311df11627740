import { useEffect, useRef, useState } from 'preact/hooks';
import type { Outcome, Rated } from '../../src/core/review/answering';
import type { Rating } from '../../src/core/review/reviews';
import { Button } from '../shared/controls';
import { InlineMarkdown, Markdown } from '../shared/markdown';
import { Key, useKeys } from '../shared/question/keys';
import { inDays } from './days';
import type { Result, Sitting } from './sitting';

const RATINGS: { rating: Rating; label: string; key: string }[] = [
  { rating: 'again', label: 'Again', key: '1' },
  { rating: 'hard', label: 'Hard', key: '2' },
  { rating: 'good', label: 'Good', key: '3' },
  { rating: 'easy', label: 'Easy', key: '4' },
];

/** The rating that an answer earned, the keys that change it, and the card behind the question. */
export function Grading({ sitting, outcome }: { sitting: Sitting; outcome: Result }) {
  const [isExplained, setExplained] = useState(false);
  const card = outcome.card?.why ? outcome.card : undefined;
  const explain = () => setExplained(!isExplained);
  useKeys({
    ...Object.fromEntries(RATINGS.map(({ key, rating }) => [key, () => sitting.rate(rating)])),
    enter: sitting.next,
    e: card && explain,
  });

  return (
    <>
      {card && isExplained && <Explanation card={card} />}
      <footer class="grading row spread">
        <div class="stack tight">
          <div class="ratings" role="group" aria-label="Rating">
            {RATINGS.map(({ rating, label, key }) => (
              <button
                aria-pressed={rating === outcome.rating}
                onMouseDown={keepFocus}
                onClick={() => sitting.rate(rating)}
              >
                {label}
                <Key name={key} />
              </button>
            ))}
          </div>
          <span class="muted small" role="status">
            {consequenceOf(outcome)}
          </span>
        </div>
        <div class="row tools">
          {card && (
            <button
              class="link-button"
              aria-expanded={isExplained}
              onMouseDown={keepFocus}
              onClick={explain}
            >
              Explanation
              <Key name="E" />
            </button>
          )}
          <Button appearance="primary" onClick={sitting.next}>
            Next
            <Key name="Enter" />
          </Button>
        </div>
      </footer>
    </>
  );
}

function Explanation({ card }: { card: NonNullable<Outcome['card']> }) {
  const root = useRef<HTMLElement>(null);
  useEffect(() => void root.current?.scrollIntoView(), []);
  return (
    <section class="stack explanation" ref={root}>
      <h2>
        <InlineMarkdown text={card.title} />
      </h2>
      <Markdown text={card.why} />
      {card.tip && <Markdown text={`**Senior tip:** ${card.tip}`} />}
    </section>
  );
}

/** A click leaves the focus where it is, so that Enter still goes on. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

function consequenceOf({ rating, occasion, dueInDays }: Rated): string {
  if (occasion === 'practice') return `Practice changes nothing: still due ${inDays(dueInDays)}.`;
  if (rating !== 'again') return `Comes back ${inDays(dueInDays)}.`;
  return 'Comes back in this sitting.';
}
