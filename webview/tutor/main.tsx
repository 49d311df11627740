import type { PreviewActions } from '../../src/editor/tutor/preview';
import { Button } from '../shared/controls';
import { useFocus, useQuery } from '../shared/hooks';
import { actionsOf, send } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure } from '../shared/parts';

const act = actionsOf<PreviewActions>();

function PreviewPage() {
  const { value: prompt, error } = useQuery(() => act('prompt', {}));
  const heading = useFocus<HTMLHeadingElement>(prompt !== undefined);
  if (!prompt) return <Failure error={error} />;
  return (
    <div class="stack loose">
      <div class="stack">
        <h1 tabIndex={-1} ref={heading}>
          What the tutor is sent
        </h1>
        <p>
          {prompt.label}. It goes to <strong>{prompt.destination}</strong>. Nothing has been sent
          yet.
        </p>
        <p class="muted">
          The two texts below are all of it. Keys and passwords that Etude recognises are removed.
          If a reply cannot be used, it is sent back once with the fault named. Questions on a
          change are sent back with the same code, to be answered without their key.
        </p>
        <div class="row">
          <Button appearance="primary" icon="send" onClick={() => void act('send', {})}>
            Send
          </Button>
          <Button onClick={() => send({ type: 'close' })}>Don't Send</Button>
        </div>
      </div>
      <Sent title="About you and your work" text={prompt.material} />
      <Sent title="Etude's instructions" text={prompt.instructions} />
    </div>
  );
}

function Sent({ title, text }: { title: string; text: string }) {
  return (
    <section class="stack tight">
      <h2 class="eyebrow">{title}</h2>
      <pre class="typed">{text}</pre>
    </section>
  );
}

mount('tutor', PreviewPage);
