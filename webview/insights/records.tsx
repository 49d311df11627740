import { createContext } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Mark, Target } from '../../src/core/insights/records';
import { IconButton } from '../shared/controls';
import { useQuery, useWork } from '../shared/hooks';
import { call, runCommand } from '../shared/host';
import { Failure } from '../shared/parts';
import { act, Link } from './parts';
import { dateText } from './text';

export interface Selection {
  label: string;
  mark: Mark;
}

/** Opens the list of the records behind a mark. */
export const ShowRecords = createContext<(selection: Selection) => void>(() => undefined);

const KINDS: Record<Mark['of'], string> = {
  study: 'Study',
  recall: 'Reviews',
  due: 'Falling due',
  confidence: 'Confidence',
  results: 'Results',
  error: 'Occurrences',
  stick: 'When it appeared',
  struggle: 'Where it came up',
  'own-code': 'Questions on your own code',
};

function openTarget({ kind, id }: Target): Promise<unknown> {
  if (kind === 'file') return act('openFile', { path: id });
  return runCommand(kind === 'card' ? 'etude.openCard' : 'etude.openCapture', id);
}

export function Records({ label, mark, onClose }: Selection & { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { value, error } = useQuery(() => call('insights.records', mark), [mark]);
  const work = useWork();
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      ref={dialog}
      class="records"
      aria-labelledby="records-title"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="stack">
        <header class="row">
          <div class="grow">
            <p class="eyebrow">{KINDS[mark.of]}</p>
            <h2 id="records-title">{label}</h2>
          </div>
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        <Failure error={error ?? work.error} />
        {value?.count === 0 && <p class="muted">Nothing was recorded.</p>}
        <ul class="plain-list rows">
          {value?.rows.map(({ day, title, detail, target }, index) => (
            <li key={index}>
              <Link onClick={target && (() => work.run(() => openTarget(target)))}>{title}</Link>
              <p class="muted small">{[dateText(day), detail].filter(Boolean).join(' · ')}</p>
            </li>
          ))}
        </ul>
        {value && value.count > value.rows.length && (
          <p class="muted small">
            These are the newest {value.rows.length} of {value.count}. A shorter period shows fewer.
          </p>
        )}
      </div>
    </dialog>
  );
}
