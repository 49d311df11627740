import type { ApprovalActions, ApprovalParameters } from '../../src/editor/captures/pages';
import { RadioGroup, TextArea } from '../shared/controls';
import { useDraft, useQuery } from '../shared/hooks';
import { actionsOf, call } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure } from '../shared/parts';
import { Approval } from './approval';

const act = actionsOf<ApprovalActions>();

function PromotionPage({ path: id }: ApprovalParameters) {
  const [edits, setEdits] = useDraft<{ text?: string; target?: string }>(id, {});
  const { value: preview, error } = useQuery(
    () => call('captures.previewPromotion', { id, ...edits }),
    [edits.text, edits.target],
  );
  if (!preview) return <Failure error={error} />;

  const { capture, targets, target, line } = preview;
  const { title, recurrenceCount, tasks, kind } = capture;
  const approve = async () => {
    await act('promote', { id, text: edits.text, target, approved: line });
    setEdits(undefined);
  };
  return (
    <div class="stack loose">
      <header class="stack tight">
        <p class="eyebrow">Promote {capture.id}</p>
        <h1 class="subject">{title}</h1>
        <p class="muted">
          {recurrenceCount > 1 &&
            `Seen ${recurrenceCount} times${tasks.length > 1 ? ` in ${tasks.length} tasks` : ''}. `}
          Claude Code reads a promoted rule at the start of each conversation.
          {kind === 'error' && ' The rule is also kept as a learning, linked to this error.'}
        </p>
      </header>
      <TextArea
        label="The rule"
        placeholder="What should be done next time?"
        value={edits.text ?? preview.text}
        onInput={(text) => setEdits({ ...edits, text })}
      />
      <RadioGroup
        label="Add it to"
        value={edits.target ?? target}
        options={targets}
        onChange={(value) => setEdits({ ...edits, target: value })}
      />
      <Approval
        caption={`This line is added under "Promoted Learnings" in ${target}.`}
        text={line}
        label="Promote"
        isReady={preview.text !== ''}
        error={error}
        onApprove={approve}
      />
    </div>
  );
}

mount('promotion', PromotionPage);
