import type { ComponentChildren } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { draw, type Plot } from './drawing';
import { nextTurn } from './idle';
import { Link, Panel } from './parts';
import { ShowRecords, type Selection } from './records';

/** One mark of a chart, which is also one row of its table. */
export interface Entry extends Selection {
  /** Where it is in the plot. Without a series it stands for all at that index. */
  index: number;
  series?: number;
  value: string;
}

interface ChartProps {
  title: string;
  caption?: string;
  plot: Plot;
  entries: Entry[];
  columns: [string, string];
  /** What to do to get some, for when there are no entries. */
  empty: string;
}

export function ChartPanel({ plot, entries, columns, ...panel }: ChartProps) {
  return (
    <Panel {...panel} isEmpty={entries.length === 0}>
      <Canvas title={panel.title} plot={plot} entries={entries} />
      <MarkTable title={panel.title} columns={columns} entries={entries} />
    </Panel>
  );
}

/** The way to a chart's figures and records for a keyboard or a screen reader. */
export function MarkTable(props: Pick<ChartProps, 'title' | 'columns' | 'entries'>) {
  const [isOpen, setOpen] = useState(false);
  const rowOf = (entry: Entry) => ({
    ...entry,
    key: `${entry.index} ${entry.series}`,
    cells: [entry.value],
  });
  return (
    <details class="small" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="muted">
        Table<span class="visually-hidden"> of {props.title}</span>
      </summary>
      {isOpen && (
        <div class="scrolling">
          <Table title={props.title} columns={props.columns} rows={props.entries.map(rowOf)} />
        </div>
      )}
    </details>
  );
}

type Row = Selection & { key: string; cells: ComponentChildren[] };

/** Each row begins with its label, which opens its records. */
export function Table(props: { title: string; columns: string[]; rows: Row[] }) {
  const show = useContext(ShowRecords);
  return (
    <table class="marks" aria-label={props.title}>
      <thead>
        <tr>
          {props.columns.map((column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map(({ key, label, mark, cells }) => (
          <tr key={key}>
            <th scope="row">
              <Link onClick={() => show({ label, mark })}>{label}</Link>
            </th>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Canvas({ title, plot, entries }: Pick<ChartProps, 'title' | 'plot' | 'entries'>) {
  const show = useContext(ShowRecords);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isSeen, setSeen] = useState(false);
  const theme = useThemeChanges();

  useLayoutEffect(() => {
    const onSeen = (seen: IntersectionObserverEntry[]) => {
      if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
      // Of several charts that come into view together, each is shown before the next is drawn.
      void nextTurn().then(() => setSeen(true));
    };
    // Within a screen of the view, so that scrolling finds it drawn.
    const observer = new IntersectionObserver(onSeen, { root: document, rootMargin: '100%' });
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!isSeen || !canvas.current) return undefined;
    // Where a line stays level there is no entry, and the last one before it holds.
    const entryAt = (index: number, series: number) =>
      entries.findLast((entry) =>
        entry.series === undefined
          ? entry.index === index
          : entry.series === series && entry.index <= index,
      );
    return draw(canvas.current, plot, {
      describe: (index, series) => entryAt(index, series)?.value ?? '',
      choose(index, series) {
        const entry = entryAt(index, series);
        if (entry) show(entry);
      },
    });
  }, [isSeen, theme, JSON.stringify([plot, entries])]);

  const height = plot.isSideways ? `${plot.labels.length * 1.7 + plot.series.length * 2}rem` : '';
  return (
    <div class="canvas" style={{ height }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${title}. The figures are in the table below.`}
      />
    </div>
  );
}

/** A canvas does not follow the style sheet, so it is drawn again when the editor's colours change. */
function useThemeChanges(): number {
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const observer = new MutationObserver(() => setChanges((count) => count + 1));
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => observer.disconnect();
  }, []);
  return changes;
}
