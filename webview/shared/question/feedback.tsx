import type { PresentedQuestion, Revealed, Verdict } from '../../../src/core/cards/answers';
import { useFocus } from '../hooks';
import { Icon } from '../icon';
import { Code, Markdown } from '../markdown';
import { RubricPoint } from './rubric';

interface Props {
  question: PresentedQuestion;
  /** With no `correct`, the answer is shown without a judgement. */
  shown: Revealed & Partial<Verdict>;
  takesFocus: boolean;
}

export function Feedback({ question, shown, takesFocus }: Props) {
  const { correct, feedback, right, explanation } = shown;
  const target = useFocus<HTMLDivElement>(takesFocus);
  const tone = correct === undefined ? '' : correct ? 'right' : 'wrong';
  return (
    <div class={`callout feedback stack tight ${tone}`} role="status" tabIndex={-1} ref={target}>
      <strong>
        <Icon name={correct === undefined ? 'lightbulb' : correct ? 'pass' : 'error'} />{' '}
        {correct === undefined ? 'The answer' : correct ? 'Correct' : 'Not quite'}
      </strong>
      {feedback && <Markdown text={feedback} />}
      <RightAnswer question={question} right={right} correct={correct} />
      {explanation && <Markdown text={explanation} />}
    </div>
  );
}

function RightAnswer(props: {
  question: PresentedQuestion;
  right: Revealed['right'];
  correct?: boolean;
}) {
  const { question, right, correct } = props;
  const language = 'language' in question ? question.language : '';
  const block = (label: string, text: string) => (
    <>
      <span class="muted small">{label}</span>
      <pre tabIndex={0}>
        <Code text={text} language={language} />
      </pre>
    </>
  );
  switch (right.kind) {
    case 'predict':
      return correct ? null : block('It prints', right.text);
    case 'blank':
      return correct ? null : block('In the gap', right.text);
    case 'line':
      return block(`Line ${right.line} should be`, right.fix);
    case 'order':
      return block('The right order', right.lines.join('\n'));
    case 'choice':
      return correct ? null : (
        <Markdown text={`**Right answer:** ${right.option}\n\n${right.explanation}`} />
      );
    case 'explain':
      return correct !== undefined ? null : (
        <ul>
          {right.rubric.map((point) => (
            <li>
              <RubricPoint text={point} />
            </li>
          ))}
        </ul>
      );
  }
}
