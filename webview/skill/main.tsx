import { useState } from 'preact/hooks';
import type { ApprovalActions, ApprovalParameters } from '../../src/editor/captures/pages';
import { Approval } from '../promotion/approval';
import { Checkbox, RadioGroup, TextArea, TextField } from '../shared/controls';
import { useDraft, useQuery } from '../shared/hooks';
import { actionsOf, call } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure } from '../shared/parts';

const act = actionsOf<ApprovalActions>();

type Field = 'name' | 'description' | 'steps' | 'target';

function SkillPage({ path: id }: ApprovalParameters) {
  const [edits, setEdits] = useDraft<Partial<Record<Field, string>>>(id, {});
  const [isSubtle, setSubtle] = useState(false);
  const [isUseful, setUseful] = useState(false);
  const { value: preview, error } = useQuery(
    () => call('captures.previewSkill', { id, ...edits }),
    [JSON.stringify(edits)],
  );
  if (!preview) return <Failure error={error} />;

  const valueOf = (field: Field) => edits[field] ?? preview[field];
  const edit = (field: Field) => (value: string) => setEdits({ ...edits, [field]: value });
  const approve = async () => {
    await act('saveSkill', { id, ...edits, target: preview.target, approved: preview.text });
    setEdits(undefined);
  };
  return (
    <div class="stack loose">
      <header class="stack tight">
        <p class="eyebrow">A skill from {preview.capture.id}</p>
        <h1 class="subject">{preview.capture.title}</h1>
        <p class="muted">A skill is worth keeping only if both of these are true.</p>
        <Checkbox checked={isSubtle} onChange={setSubtle}>
          The fix was not obvious
        </Checkbox>
        <Checkbox checked={isUseful} onChange={setUseful}>
          It is useful beyond this one case
        </Checkbox>
      </header>
      <div class="stack">
        <TextField label="Name" value={valueOf('name')} onInput={edit('name')} />
        <TextField
          label="Description"
          value={valueOf('description')}
          onInput={edit('description')}
        />
        <TextArea label="Steps" class="code" value={valueOf('steps')} onInput={edit('steps')} />
        <RadioGroup
          label="Save it in"
          value={valueOf('target')}
          options={preview.targets}
          onChange={edit('target')}
        />
      </div>
      <Approval
        caption={`This is written to ${preview.file}.`}
        text={preview.text}
        label="Create Skill"
        isReady={isSubtle && isUseful}
        error={error ?? preview.obstacle}
        onApprove={approve}
      />
    </div>
  );
}

mount('skill', SkillPage);
