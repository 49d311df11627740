import { useState } from 'preact/hooks';
import type { ConnectingActions, Intent } from '../../src/editor/agents';
import type { ResultOf } from '../../src/service/api';
import { Button } from '../shared/controls';
import { useFocus, useQuery, useTitle, useWork } from '../shared/hooks';
import { actionsOf, call, runCommand, send } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure, Tag } from '../shared/parts';
import './agents.css';

type Preview = ResultOf<'agents.previewConnection'>;

const act = actionsOf<ConnectingActions>();

const WORDS = {
  connect: {
    title: 'Connect an Agent',
    pending:
      'Let Claude Code or another agent teach you and record through Etude. Nothing is written until you approve these changes.',
    done: 'The skill, the hooks and the launcher are in place. Now tell your agent about the server, and restart it.',
    approve: 'Write These Files',
  },
  disconnect: {
    title: 'Disconnect the Agent',
    pending:
      'This takes out what Connect added. Your learning stays, and so does a skill that you have edited.',
    done: 'The hooks and the launcher are gone. If you gave an agent the server, remove it there too. In Cursor, delete "etude" from ~/.cursor/mcp.json.',
    approve: 'Disconnect',
  },
};

const CLAUDE_CODE = { title: 'Claude Code', button: 'Copy the Command' };
const REMOVE_SERVER = 'claude mcp remove --scope user etude';

function AgentsPage({ intent }: { intent: Intent }) {
  const words = WORDS[intent];
  const [attempts, setAttempts] = useState(0);
  const again = () => setAttempts((count) => count + 1);
  const { value: preview, error } = useQuery(
    () => call('agents.previewConnection', { intent }),
    [attempts],
  );
  const work = useWork();
  const isDone = preview?.changes.length === 0;
  const heading = useFocus<HTMLHeadingElement>(isDone ? 'done' : 'pending');
  useTitle(words.title);
  const approve = ({ fingerprint }: Preview) =>
    work.run(() => act('approve', { intent, fingerprint }).finally(again));

  return (
    <div class="stack loose">
      <div class="stack">
        <h1 tabIndex={-1} ref={heading}>
          {words.title}
        </h1>
        {preview && <p role="status">{isDone ? words.done : words.pending}</p>}
        <Failure error={error ?? work.error} />
        {error && (
          <div class="row">
            <Button onClick={again}>Check Again</Button>
          </div>
        )}
      </div>
      {preview && !isDone && (
        <>
          <Changes changes={preview.changes} />
          <div class="row">
            <Button appearance="primary" disabled={work.isBusy} onClick={() => approve(preview)}>
              {words.approve}
            </Button>
            <Button onClick={() => send({ type: 'close' })}>Cancel</Button>
          </div>
        </>
      )}
      {isDone && intent === 'connect' && <NextSteps preview={preview} />}
      {isDone && intent === 'disconnect' && (
        <ToCopy {...CLAUDE_CODE} how="Run this in a terminal." text={REMOVE_SERVER} />
      )}
    </div>
  );
}

function Changes({ changes }: Pick<Preview, 'changes'>) {
  return (
    <ul class="plain-list stack">
      {changes.map(({ file, verb, purpose, shown }) => (
        <li key={file} class="change panel stack tight">
          <p>
            <Tag>{verb}</Tag> {purpose}
          </p>
          <p class="muted small">{file}</p>
          {shown && (
            <details>
              <summary>What is written</summary>
              <pre class="written">{shown}</pre>
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}

function NextSteps({ preview }: { preview: Preview }) {
  const { value: isCapturing } = useQuery(() => act('isCapturing', {}));
  return (
    <>
      <ToCopy {...CLAUDE_CODE} how="Run this once in a terminal." text={preview.claude} />
      <ToCopy
        title="Cursor"
        how="Add this to ~/.cursor/mcp.json. Most other agents take the same."
        button="Copy the Configuration"
        text={preview.cursor}
      />
      {isCapturing === false && (
        <p class="muted">
          The agent's failed tools are recorded only once you choose to record failed commands,
          which also covers your own terminal.
        </p>
      )}
      <div class="row">
        {isCapturing === false && (
          <Button onClick={() => void runCommand('etude.enableCapture')}>
            Record Failed Commands
          </Button>
        )}
        <Button onClick={() => void runCommand('etude.disconnectAgent')}>Disconnect…</Button>
      </div>
    </>
  );
}

function ToCopy({ title, how, button, text }: Record<'title' | 'how' | 'button' | 'text', string>) {
  const [isCopied, setCopied] = useState(false);
  return (
    <section class="stack tight">
      <h2>{title}</h2>
      <p>{how}</p>
      <pre class="written">{text}</pre>
      <div class="row">
        <Button icon="copy" onClick={() => void act('copy', { text }).then(() => setCopied(true))}>
          {button}
        </Button>
        <span role="status" class="muted">
          {isCopied && 'Copied.'}
        </span>
      </div>
    </section>
  );
}

mount('agents', AgentsPage);
