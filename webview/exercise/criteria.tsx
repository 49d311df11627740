import type { Checked } from '../../src/core/practice/exercises';
import { Icon } from '../shared/icon';
import { InlineMarkdown } from '../shared/markdown';

interface Props {
  titles: string[];
  checked: Checked | null;
  /** A newer check is running. The old result stays, so that the page does not jump. */
  isStale: boolean;
}

export function Criteria({ titles, checked, isStale }: Props) {
  const met = checked?.criteria.filter(({ passed }) => passed).length;
  const tally = checked ? `${met} of ${titles.length} criteria met` : 'Criteria';
  return (
    <div class="stack tight">
      <strong role="status">{isStale ? 'Checking…' : tally}</strong>
      <ul class="plain-list stack tight">
        {titles.map((title, index) => {
          const result = checked?.criteria[index];
          const verdict = result && (result.passed ? 'passed' : 'failed');
          return (
            <li class={`criterion ${verdict ?? ''}`}>
              <Icon name={result ? (result.passed ? 'pass-filled' : 'error') : 'circle-large'} />
              <div class="stack tight grow">
                <span>
                  {verdict && <span class="visually-hidden">{verdict}: </span>}
                  <InlineMarkdown text={title} />
                </span>
                {result?.output.trim() && <pre tabIndex={0}>{result.output.trimEnd()}</pre>}
              </div>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
