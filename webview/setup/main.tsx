import { useState } from 'preact/hooks';
import type { SetupParameters } from '../../src/editor/setup';
import type { Knowledge } from '../../src/formats/learner/knowledge';
import { useDraft, useQuery } from '../shared/hooks';
import { call } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure } from '../shared/parts';
import { entriesOf, NEW_DRAFT, type Draft } from './draft';
import { GroupsStep } from './groups';
import './setup.css';
import { Summary } from './summary';
import { TopicsStep } from './topics';
import { WayStep } from './way';

function SetupPage({ meanings }: SetupParameters) {
  const { value, error } = useQuery(() =>
    Promise.all([call('topics.list'), call('setup.checklist')]),
  );
  const [draft, setDraft] = useDraft('set-up', NEW_DRAFT);
  const [saved, setSaved] = useState<Knowledge>();
  if (saved) return <Summary map={saved} onRedo={() => setSaved(undefined)} />;
  if (!value) return <Failure error={error} />;

  const [map, checklist] = value;
  const entries = entriesOf(draft, map, checklist);
  const chosen = entries.filter(({ isChosen }) => isChosen);
  const update = (changes: Partial<Draft>) => {
    setDraft({ ...draft, ...changes });
    if (changes.step) void call('setup.reach', { step: changes.step });
  };
  const finish = (finished: Knowledge) => {
    setSaved(finished);
    setDraft(undefined);
  };
  switch (draft.step) {
    case 'way':
      return <WayStep {...{ draft, update }} topicCount={map.topics.length} />;
    case 'topics':
      return <TopicsStep {...{ draft, update, entries, meanings }} count={chosen.length} />;
    case 'groups':
      return <GroupsStep {...{ draft, update, map }} entries={chosen} onSaved={finish} />;
  }
}

mount('setup', SetupPage);
