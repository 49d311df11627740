import { Button } from '../shared/controls';
import { useWork } from '../shared/hooks';
import { send } from '../shared/host';
import { Failure } from '../shared/parts';
import './approval.css';

interface ApprovalProps {
  caption: string;
  /** Exactly what will be written. */
  text: string;
  label: string;
  isReady: boolean;
  error?: string;
  onApprove: () => Promise<unknown>;
}

/** The preview of a change to a file, with the button that makes it. */
export function Approval({ caption, text, label, isReady, error, onApprove }: ApprovalProps) {
  const work = useWork();
  return (
    <>
      <section class="stack tight approval" aria-label="Preview">
        <h2>Preview</h2>
        <p class="muted">{caption}</p>
        <pre>{text}</pre>
      </section>
      {/* Between the write and the page's closing, the preview says that it exists already. */}
      <Failure error={work.isBusy ? undefined : (error ?? work.error)} />
      <div class="row">
        <Button
          appearance="primary"
          disabled={!isReady || error !== undefined || work.isBusy}
          onClick={() => work.run(onApprove)}
        >
          {label}
        </Button>
        <Button onClick={() => send({ type: 'close' })}>Not Now</Button>
      </div>
    </>
  );
}
