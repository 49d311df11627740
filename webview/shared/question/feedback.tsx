import type { PresentedQuestion, Revealed, Verdict } from '../../../src/core/cards/answers';
import type { Piece } from '../../../src/formats/typed/difference';
import { Button } from '../controls';
import { useFocus } from '../hooks';
import { Icon } from '../icon';
import { Markdown } from '../markdown';
import { Key } from './keys';
import { drawingOf, Typed } from './kinds';

interface Props {
  question: PresentedQuestion;
  /** With no `correct`, the answer is shown without a judgement. */
  shown: Revealed & Partial<Verdict>;
  takesFocus: boolean;
  /** Given while the verdict can be overruled. */
  onOverrule?: () => void;
  isDrill: boolean;
}

export function Feedback({ question, shown, takesFocus, onOverrule, isDrill }: Props) {
  const { correct, feedback, right, explanation, difference } = shown;
  const target = useFocus<HTMLDivElement>(takesFocus);
  const { tone, icon, words } = headingOf(shown);
  // The button goes away, and would take the focus with it.
  const overrule = () => {
    target.current?.focus();
    onOverrule?.();
  };
  return (
    <div class={`callout feedback stack tight ${tone}`} role="status" tabIndex={-1} ref={target}>
      <strong>
        <Icon name={icon} /> {words}
      </strong>
      {feedback && <Markdown text={feedback} />}
      {difference ? (
        <div class="comparison">
          <Typed label="Your answer">{difference.typed.map(marked)}</Typed>
          <Typed label="Expected">{difference.expected.map(marked)}</Typed>
        </div>
      ) : (
        drawingOf(question).right({ question, right, correct })
      )}
      {onOverrule && (
        <div>
          <Button onClick={overrule}>I Was Right{isDrill && <Key name="R" />}</Button>
        </div>
      )}
      {explanation && <Markdown text={explanation} />}
    </div>
  );
}

function headingOf({ correct, overruled }: Partial<Verdict>) {
  if (correct === undefined) return { tone: '', icon: 'lightbulb', words: 'The answer' } as const;
  if (!correct) return { tone: 'wrong', icon: 'error', words: 'Not quite' } as const;
  const words = overruled ? 'Counted as right' : 'Correct';
  return { tone: 'right', icon: 'pass', words } as const;
}

function marked({ text, differs }: Piece) {
  return differs ? <mark>{text}</mark> : text;
}
