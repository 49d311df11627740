import type { CardActions, CardView } from '../../src/editor/coach/card-page';
import { useWork } from '../shared/hooks';
import { actionsOf } from '../shared/host';
import { Icon } from '../shared/icon';
import { Code } from '../shared/markdown';
import { Failure, Tag } from '../shared/parts';

const act = actionsOf<CardActions>();

/** The user's own code, and where it was. */
export function Origin({ view: { card, taught, anchor } }: { view: CardView }) {
  const work = useWork();
  if (!taught || !(taught.snippet || taught.prompt)) return null;
  const { snippet, prompt, file, line, project, repository, branch, commit } = taught;
  const name = file?.split(/[\\/]/).at(-1);
  const isStale = file !== undefined && anchor === null;
  const label = [name, anchor ?? line].filter(Boolean).join(':');
  const details = [prompt, repository ?? project, branch].filter(Boolean);
  const short = commit?.slice(0, 7);
  if (short && !prompt?.includes(short)) details.push(short);
  if (!snippet) return <p class="muted small">{details.join(' · ')}</p>;
  return (
    <section class="stack tight origin">
      <div class="row spread">
        <h2 class="eyebrow">From your work</h2>
        {isStale ? (
          <span class="muted small">
            {label} <Tag>Stale: changed or moved since</Tag>
          </span>
        ) : (
          file && (
            <button
              class="link-button small"
              onClick={() => work.run(() => act('showCode', { card: card.id }))}
            >
              <Icon name="go-to-file" /> {label}
            </button>
          )
        )}
      </div>
      <pre tabIndex={0}>
        <Code text={snippet} language={name?.split('.').at(-1) ?? 'text'} />
      </pre>
      {taught.signal === 'use' && (
        <p>This code rests on the idea below. Could you say why it is written this way?</p>
      )}
      <p class="muted small">{details.join(' · ')}</p>
      <Failure error={work.error} />
    </section>
  );
}
