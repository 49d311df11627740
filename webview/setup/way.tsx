import type { SetupActions } from '../../src/editor/setup';
import { counted } from '../../src/formats/words/counted';
import { Button, Spinner } from '../shared/controls';
import { useWork } from '../shared/hooks';
import { actionsOf } from '../shared/host';
import { Icon } from '../shared/icon';
import { Failure, Tag } from '../shared/parts';
import { NEW_DRAFT, type Draft, type StepProps, type Way } from './draft';
import { StepHeader } from './parts';

const act = actionsOf<SetupActions>();

const WAYS = [
  {
    way: 'automatic',
    icon: 'search',
    title: 'Automatic',
    text: 'Etude reads this project’s manifests, lock files, Dockerfiles and CI files, and proposes topics. Nothing leaves your machine.',
  },
  {
    way: 'guided',
    icon: 'checklist',
    title: 'Guided',
    text: 'Tick what you work with, from a checklist by domain.',
  },
  {
    way: 'import',
    icon: 'file-zip',
    title: 'Import backup',
    text: 'Bring your topics and cards from devcoach or another learning folder.',
  },
] as const;

export function WayStep({ draft, update, topicCount }: StepProps & { topicCount: number }) {
  const work = useWork();
  const choose = (way: Way) =>
    work.run(async (signal) => {
      const found = await gather(way, signal).catch(ignoreCancellation);
      const start =
        way === draft.way ? draft : { ...NEW_DRAFT, detection: undefined, imported: undefined };
      if (found) update({ ...start, ...found, way, step: 'topics' });
    });

  return (
    <div class="stack loose">
      <StepHeader eyebrow="Step 1 of 3" title="Set up your knowledge map">
        The map lists your topics and how well you know each. Cards are chosen and pitched by it.
        {topicCount > 0 && ` Yours has ${counted(topicCount, 'topic')}, and none will be removed.`}
      </StepHeader>
      <div class="stack">
        {WAYS.map(({ way, icon, title, text }) => (
          <button
            key={way}
            class="panel way"
            aria-disabled={work.isBusy}
            onClick={() => choose(way)}
          >
            <Icon name={icon} />
            <span class="stack tight">
              <span class="row">
                <strong>{title}</strong>
                {way === 'automatic' && <Tag>Recommended</Tag>}
              </span>
              <span class="muted">{text}</span>
            </span>
          </button>
        ))}
      </div>
      {work.isBusy && (
        <div class="row">
          <Spinner label="Working" />
          <Button onClick={work.cancel}>Cancel</Button>
        </div>
      )}
      <Failure error={work.error} />
    </div>
  );
}

async function gather(way: Way, signal: AbortSignal): Promise<Partial<Draft>> {
  if (way === 'automatic') return { detection: await act('detect', {}, { signal }) };
  if (way === 'import') return { imported: await act('importBackup', {}, { signal }) };
  return {};
}

/** Closing the file dialog is not a failure. */
function ignoreCancellation(error: Error & { code?: string }): undefined {
  if (error.code !== 'cancelled') throw error;
}
