import type { ComponentChildren } from 'preact';
import type {
  Answer,
  KindName,
  PresentedQuestion,
  RightAnswer,
} from '../../../src/formats/questions/kinds';
import { TextArea, TextField } from '../controls';
import { Code, InlineMarkdown, Markdown } from '../markdown';
import { OrderInput } from './order-input';
import { PickList } from './pick-list';
import { RubricPoint } from './rubric';

type Of<Type, Name> = Type & { kind: Name };

interface InputProps<Name> {
  question: Of<PresentedQuestion, Name>;
  answer: Of<Answer, Name>;
  /** Once given, the input is locked and shows what was right. */
  right?: Of<RightAnswer, Name>;
  onChange: (answer: Answer) => void;
  onSubmit: () => void;
}

interface RightProps<Name> {
  question: Of<PresentedQuestion, Name>;
  right: Of<RightAnswer, Name>;
  /** Absent when the answer is shown without a judgement. */
  correct?: boolean;
}

/** How a page draws one kind of question. */
interface Drawing<Name> {
  /** Where an answer starts. */
  start(question: Of<PresentedQuestion, Name>): Of<Answer, Name>;
  /** The answer so far as text, which is empty until there is one to check. */
  inWords(answer: Of<Answer, Name>): string;
  /** Whether a kept draft still belongs to the question. By default it does. */
  fits?(answer: Of<Answer, Name>, question: Of<PresentedQuestion, Name>): boolean;
  input(props: InputProps<Name>): ComponentChildren;
  right(props: RightProps<Name>): ComponentChildren;
  /** The keys that work in a drill. */
  keys(): ComponentChildren;
}

const EXACT = { case: 'letter case counts', all: 'every character counts' };

const DRAWINGS: { [Name in KindName]: Drawing<Name> } = {
  predict: {
    start: () => ({ kind: 'predict', text: '' }),
    inWords: ({ text }) => text.trim(),
    input: (props) => (
      <Typing {...props} label="Output" placeholder="What it prints, all on one line" />
    ),
    right: ({ right, correct }) => !correct && <Listing label="It prints" text={right.text} />,
    keys: typingKeys,
  },
  blank: {
    start: () => ({ kind: 'blank', text: '' }),
    inWords: ({ text }) => text.trim(),
    input: (props) => <Typing {...props} label="What goes in the gap?" />,
    right: ({ right, correct }) => !correct && <Listing label="In the gap" text={right.text} />,
    keys: typingKeys,
  },
  choice: {
    start: () => ({ kind: 'choice', option: '' }),
    inWords: ({ option }) => option,
    input: ({ question: { options }, answer, right, onChange, onSubmit }) => (
      <PickList
        label="Options"
        class="options"
        items={options.map((option) => (
          <InlineMarkdown text={option} />
        ))}
        picked={options.indexOf(answer.option)}
        right={right && options.indexOf(right.option)}
        onPick={(index) => onChange({ ...answer, option: options[index] ?? '' })}
        onSubmit={onSubmit}
      />
    ),
    right: ({ right, correct }) =>
      !correct && <Markdown text={`**Right answer:** ${right.option}\n\n${right.explanation}`} />,
    keys: pickingKeys,
  },
  line: {
    start: () => ({ kind: 'line', line: 0 }),
    inWords: ({ line }) => (line > 0 ? `Line ${line}` : ''),
    input: ({ question, answer, right, onChange, onSubmit }) => (
      <PickList
        label="Lines of code"
        class="code-lines"
        items={question.lines.map((line) => (
          <Code text={line} language={question.language} />
        ))}
        picked={answer.line - 1}
        right={right && right.line - 1}
        onPick={(index) => onChange({ ...answer, line: index + 1 })}
        onSubmit={onSubmit}
      />
    ),
    right: ({ question, right }) => (
      <Listing
        label={`Line ${right.line} should be`}
        text={right.fix}
        language={question.language}
      />
    ),
    keys: pickingKeys,
  },
  order: {
    start: ({ lines }) => ({ kind: 'order', lines }),
    inWords: ({ lines }) => lines.join('\n'),
    fits: (answer, { lines }) => answer.lines.toSorted().join('\n') === lines.toSorted().join('\n'),
    input({ question, answer, right, onChange, onSubmit }) {
      const text = answer.lines.join('\n');
      if (right) {
        const isOwn = [right, question].every(({ lines }) => lines.join('\n') !== text);
        return isOwn && <Typed label="Your order">{text}</Typed>;
      }
      return (
        <OrderInput
          language={question.language}
          lines={answer.lines}
          onChange={(lines) => onChange({ ...answer, lines })}
          onSubmit={onSubmit}
        />
      );
    },
    right: ({ question, right }) => (
      <Listing label="The right order" text={right.lines.join('\n')} language={question.language} />
    ),
    keys: () => (
      <>
        <kbd>Enter</kbd> checks.
      </>
    ),
  },
  explain: {
    start: () => ({ kind: 'explain', text: '', ticked: [] }),
    inWords: ({ text }) => text.trim(),
    input: ({ answer, right, onChange, onSubmit }) =>
      right ? (
        <Typed label="Your answer">{answer.text}</Typed>
      ) : (
        <TextArea
          label="In your own words"
          rows={4}
          value={answer.text}
          onInput={(text) => onChange({ ...answer, text })}
          onSubmit={onSubmit}
        />
      ),
    right: ({ right, correct }) =>
      correct === undefined && (
        <ul>
          {right.rubric.map((point) => (
            <li>
              <RubricPoint text={point} />
            </li>
          ))}
        </ul>
      ),
    keys: () => (
      <>
        Write it, or just think it. <kbd>Ctrl</kbd> <kbd>Enter</kbd> compares, a point's number
        ticks it, and {typingKeys()}
      </>
    ),
  },
};

/** Its functions must be given values of that same kind. */
export function drawingOf({ kind }: { kind: KindName }): Drawing<KindName> {
  return DRAWINGS[kind];
}

function Typing(props: InputProps<'predict' | 'blank'> & { label: string; placeholder?: string }) {
  const { question, placeholder, answer, right, onChange, onSubmit } = props;
  if (right) return <Typed label="Your answer">{answer.text}</Typed>;
  const label = question.exact ? `${props.label} (${EXACT[question.exact]})` : props.label;
  return (
    <TextField
      {...{ label, placeholder, onSubmit }}
      class="code"
      value={answer.text}
      onInput={(text) => onChange({ ...answer, text })}
    />
  );
}

/** Text as it was typed, under a label. */
export function Typed({ label, children }: { label: string; children: ComponentChildren }) {
  if (children === '') return null;
  return (
    <div class="stack tight">
      <span class="muted small">{label}</span>
      <pre class="typed">{children}</pre>
    </div>
  );
}

function Listing(props: { label: string; text: string; language?: string }) {
  const { label, text, language = '' } = props;
  return (
    <>
      <span class="muted small">{label}</span>
      <pre tabIndex={0}>
        <Code text={text} language={language} />
      </pre>
    </>
  );
}

function typingKeys() {
  return (
    <>
      <kbd>Enter</kbd> checks. <kbd>Esc</kbd> leaves the field, so that letter keys work.
    </>
  );
}

function pickingKeys() {
  return (
    <>
      A number or <kbd>↑</kbd> <kbd>↓</kbd> picks. <kbd>Enter</kbd> checks.
    </>
  );
}
