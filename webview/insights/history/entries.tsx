import type { Entry, Facet } from '../../../src/core/history/entries';
import type { InputOf } from '../../../src/service/api';
import { Button, Checkbox, IconButton } from '../../shared/controls';
import { useDraft, useQuery, useWork, type Work } from '../../shared/hooks';
import { call, runCommand } from '../../shared/host';
import { Icon } from '../../shared/icon';
import { Failure, Tag } from '../../shared/parts';
import { act, Link } from '../parts';
import { Found, usePages, ValueFilter, type ListProps } from './filters';

type Filter = Omit<InputOf<'history.entries'>, 'period' | 'topic'>;
/** The topic is chosen for the whole page. */
type OwnFacet = Exclude<Facet, 'topic'>;

const FACETS: Record<OwnFacet, string> = {
  kind: 'Kind',
  category: 'Category',
  level: 'Level',
  project: 'Project',
  repository: 'Repository',
  branch: 'Branch',
};
const COLUMNS = [
  ['title', 'Title'],
  ['topic', 'Topic'],
  ['level', 'Level'],
  ['project', 'Project'],
  ['day', 'Date'],
] as const;

export function Entries(props: ListProps) {
  const { period, topic } = props;
  const [filter, setFilter] = useDraft<Filter>('entries.filter', {});
  const facets = useQuery(() => call('history.facets')).value;
  const { found, error, pager } = usePages(
    (page) => call('history.entries', { ...filter, period, topic, ...page }),
    { ...filter, period, topic },
  );
  const work = useWork();
  const { sort = 'day', order = 'descending' } = filter;
  const sortBy = (column: typeof sort) => {
    const isDescending = column === sort ? order === 'ascending' : column === 'day';
    setFilter({ ...filter, sort: column, order: isDescending ? 'descending' : 'ascending' });
  };
  const flag = (key: 'starred' | 'toRevisit', label: string) => (
    <Checkbox
      checked={filter[key] === true}
      onChange={(checked) => setFilter({ ...filter, [key]: checked || undefined })}
    >
      {label}
    </Checkbox>
  );

  if (facets?.kind.length === 0) {
    return <p class="muted">The changes, cards and lessons that you study are listed here.</p>;
  }
  return (
    <>
      <div class="row filters">
        {(Object.keys(FACETS) as OwnFacet[]).map((facet) => (
          <ValueFilter
            label={FACETS[facet]}
            values={facets?.[facet] ?? []}
            value={filter[facet]}
            onChange={(value) => setFilter({ ...filter, [facet]: value })}
          />
        ))}
        <Button icon="search" onClick={() => void runCommand('etude.search')}>
          Search Everything
        </Button>
      </div>
      <div class="row spread">
        <div class="row">
          {flag('starred', 'Starred')}
          {flag('toRevisit', 'To revisit')}
        </div>
        <Found {...props} text={found && `${found.total || 'Nothing'} found in this period.`} />
      </div>
      <Failure error={error ?? work.error} />
      <table class="entries">
        <thead>
          <tr>
            {COLUMNS.map(([column, label]) => (
              <th class={column} aria-sort={column === sort ? order : undefined}>
                <button onClick={() => sortBy(column)}>
                  {label}{' '}
                  {column === sort && (
                    <Icon name={order === 'ascending' ? 'arrow-up' : 'arrow-down'} />
                  )}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {found?.items.map((entry) => (
            <EntryRow key={entry.id} entry={entry} work={work} />
          ))}
        </tbody>
      </table>
      {pager}
    </>
  );
}

function EntryRow({ entry, work }: { entry: Entry; work: Work }) {
  const { kind, id, title, starred, target } = entry;
  const canOpen = kind !== 'change' || target !== undefined;
  const open = () => {
    if (target) return act('study', target);
    return kind === 'card' ? runCommand('etude.openCard', id) : act('openFile', { path: id });
  };
  return (
    <tr>
      <td>
        <div class="titled">
          {kind === 'card' ? (
            <IconButton
              icon={starred ? 'star-full' : 'star-empty'}
              label={`${starred ? 'Unstar' : 'Star'} ${title}`}
              onClick={() => work.run(() => call('coach.star', { card: id, starred: !starred }))}
            />
          ) : (
            <Icon name={kind === 'change' ? 'mortar-board' : 'book'} />
          )}
          <div>
            <Link onClick={canOpen ? () => work.run(open) : undefined}>{title}</Link>{' '}
            {entry.toRevisit && <Tag>to revisit</Tag>}
            <p class="muted small">
              {kind === 'lesson' ? `Lesson: ${entry.summary}` : entry.summary}
            </p>
          </div>
        </div>
      </td>
      <td class="topic">{entry.topic}</td>
      <td class="level">{entry.level}</td>
      <td class="project">{entry.project}</td>
      <td class="day">{entry.day}</td>
    </tr>
  );
}
