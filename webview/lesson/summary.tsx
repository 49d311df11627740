import type { MilestoneView } from '../../src/core/lessons/views';
import { Button, TextArea } from '../shared/controls';
import { useDraft, useFocus, useWork } from '../shared/hooks';
import { call } from '../shared/host';
import { Icon } from '../shared/icon';
import { Markdown } from '../shared/markdown';
import { Failure } from '../shared/parts';

interface Props {
  /** The lesson's key. */
  lesson: string;
  milestone: MilestoneView;
}

/** Above the next milestone, for the one that was just finished. */
export function SummaryOffer(props: Props) {
  const { title, summary } = props.milestone;
  return (
    <aside class="callout right stack tight small" aria-label="Finished milestone">
      <p role="status">
        <Icon name="pass" /> {summary === null ? 'Finished' : 'Summary saved'}: {title}
      </p>
      {summary === null && <SummaryForm {...props} />}
    </aside>
  );
}

/** On a finished milestone's own pane. */
export function Summary(props: Props) {
  const { summary } = props.milestone;
  return (
    <div class="stack tight">
      {summary !== null && (
        <>
          <h3>Your summary</h3>
          <Markdown text={summary.replace(/^# .*/, '')} />
        </>
      )}
      <SummaryForm {...props} />
    </div>
  );
}

function SummaryForm({ lesson, milestone: { index, title, summary } }: Props) {
  const [text, setText] = useDraft<string | undefined>(`summary:${lesson}:${title}`, undefined);
  const work = useWork();
  const field = useFocus<HTMLElement>(text === '');
  if (text === undefined) {
    return (
      <div>
        <button class="link-button" onClick={() => setText('')}>
          {summary === null ? 'Write a summary' : 'Add to the summary'}
        </button>
      </div>
    );
  }
  const save = () =>
    work.run(async () => {
      await call('practice.saveSummary', { index, title, text });
      setText(undefined);
    });
  return (
    <>
      <TextArea
        label="Summary"
        placeholder="From memory, in two or three sentences."
        value={text}
        onInput={setText}
        onSubmit={save}
        elementRef={field}
      />
      <Failure error={work.error} />
      <div class="row">
        <Button appearance="primary" disabled={text.trim() === ''} onClick={save}>
          Save Summary
        </Button>
        <Button onClick={() => setText(undefined)}>Discard</Button>
      </div>
    </>
  );
}
