import { useLayoutEffect, useState } from 'preact/hooks';
import { Button, Dropdown } from '../../shared/controls';
import { useQuery } from '../../shared/hooks';
import { Link } from '../parts';
import type { Scope } from '../scope';

const PAGE_SIZE = 50;

export interface ListProps extends Scope {
  onAllTime: () => void;
}

/** How many rows there are, and the way to those that the period hides. */
export function Found({ text, period, onAllTime }: ListProps & { text: string | undefined }) {
  return (
    <p>
      <span class="muted" role="status">
        {text}
      </span>{' '}
      {period !== 'all' && <Link onClick={onAllTime}>Show all time</Link>}
    </p>
  );
}

interface ValueFilterProps {
  label: string;
  values: string[];
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Absent when there is nothing to choose. */
export function ValueFilter({ label, values, value, onChange }: ValueFilterProps) {
  const listed = value === undefined || values.includes(value) ? values : [value, ...values];
  if (listed.length === 0) return null;
  // The prefix keeps any real value apart from "Any".
  const options = [
    { value: '*', label: 'Any' },
    ...listed.map((each) => ({ value: `=${each}`, label: each })),
  ];
  const choose = (chosen: string) => onChange(chosen === '*' ? undefined : chosen.slice(1));
  return (
    <Dropdown
      key={listed.length}
      label={label}
      value={value === undefined ? '*' : `=${value}`}
      options={options}
      onChange={choose}
    />
  );
}

/** Loads a list a page at a time, from its first page whenever `filter` changes. */
export function usePages<Page extends { total: number }>(
  load: (page: { offset: number; limit: number }) => Promise<Page>,
  filter?: object,
) {
  const wanted = JSON.stringify(filter);
  const [page, setPage] = useState({ wanted, offset: 0 });
  const offset = page.wanted === wanted ? page.offset : 0;
  const turn = (pages: number) => setPage({ wanted, offset: offset + pages * PAGE_SIZE });
  const { value, error } = useQuery(() => load({ offset, limit: PAGE_SIZE }), [wanted, offset]);
  // Discarding a row can leave the last page empty.
  useLayoutEffect(() => {
    if (value && offset > 0 && offset >= value.total) turn(-1);
  }, [value]);
  const total = value?.total ?? 0;
  const last = Math.min(offset + PAGE_SIZE, total);
  const pager = (total > PAGE_SIZE || offset > 0) && (
    <div class="row">
      <Button disabled={offset === 0} onClick={() => turn(-1)}>
        Previous
      </Button>
      <Button disabled={last === total} onClick={() => turn(1)}>
        Next
      </Button>
      <span class="muted" role="status">
        {offset + 1}–{last} of {total}
      </span>
    </div>
  );
  return { found: value, error, pager };
}
