import type { CardParameters, CardView } from '../../src/editor/coach/card-page';
import { CardBody, CardTags } from '../shared/card';
import { IconButton } from '../shared/controls';
import { useQuery, useStudy, useTitle, useWork } from '../shared/hooks';
import { call, runCommand } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure } from '../shared/parts';
import './card.css';
import { FeedbackPanel } from './feedback';
import { Origin } from './origin';

function CardPage({ card }: CardParameters) {
  const { value: view, error } = useQuery(() => call('coach.card', { card }));
  useTitle(view?.card.title);
  useStudy(view && { topic: view.card.topic, kind: 'teaching', detail: view.card.title });
  return (
    <>
      <Failure error={error} />
      {view && <Card view={view} />}
    </>
  );
}

function Card({ view }: { view: CardView }) {
  const { card, scope, taught } = view;
  const work = useWork();
  const starred = taught?.starred ?? false;
  const isExplained = card.questions[0]?.last !== undefined || card.questions.length === 0;
  return (
    <article class="stack loose">
      <header class="stack tight">
        <div class="row spread">
          <CardTags card={card} />
          <IconButton
            icon={starred ? 'star-full' : 'star-empty'}
            label={starred ? 'Remove Star' : 'Star'}
            onClick={() => work.run(() => call('coach.star', { card: card.id, starred: !starred }))}
          />
        </div>
        <h1>{card.title}</h1>
        <Failure error={work.error} />
      </header>
      <Origin view={view} />
      <CardBody card={card} scope={scope} style="guided" />
      {isExplained && <FeedbackPanel view={view} />}
      <footer class="row card-links small">
        {view.canDismiss && (
          <button
            class="link-button"
            onClick={() => work.run(() => runCommand('etude.notRelevant', card.id))}
          >
            Not Relevant in This Project
          </button>
        )}
        <button
          class="link-button"
          onClick={() => void runCommand('etude.snoozeCards', card.topic)}
        >
          Snooze or Mute {card.topic}
        </button>
      </footer>
    </article>
  );
}

mount('card', CardPage);
