import { useState } from 'preact/hooks';
import { Button } from '../shared/controls';
import { useQuery, useWork } from '../shared/hooks';
import { call } from '../shared/host';
import { Failure } from '../shared/parts';
import { act, Link } from './parts';
import type { Scope } from './scope';

export function Reports({ period }: Scope) {
  const { value: files, error } = useQuery(() => call('insights.reports'));
  const [outcome, setOutcome] = useState<{ period: string; message: string }>();
  const work = useWork();
  const open = (path: string) => act('openFile', { path });
  const write = () =>
    work.run(async () => {
      const { file, message } = await call('insights.report', { period });
      setOutcome({ period, message });
      if (file) await open(file);
    });
  return (
    <>
      <div class="row spread">
        <p class="muted">
          A report is a markdown file on all that you studied in the period, to keep or to share.
        </p>
        <Button appearance="primary" icon="file-text" onClick={write}>
          Write Report
        </Button>
      </div>
      <Failure error={error ?? work.error} />
      <p role="status">{outcome?.period === period && outcome.message}</p>
      <ul class="plain-list rows">
        {files?.map((file) => (
          <li key={file}>
            <Link onClick={() => work.run(() => open(file))}>{file.slice('reports/'.length)}</Link>
          </li>
        ))}
      </ul>
    </>
  );
}
