// The only file that knows chart.js.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartDataset,
  type ChartOptions,
} from 'chart.js';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

export interface Series {
  name: string;
  values: (number | null)[];
  /** A `guide` is a dashed line to compare with, and `rest` the pale part of a stacked bar. */
  as: 'bars' | 'rest' | 'line' | 'steps' | 'points' | 'guide';
}

export interface Plot {
  labels: string[];
  series: Series[];
  /** Bars that run across, for long labels. */
  isSideways?: boolean;
  min?: number;
  max?: number;
  /** After each number on the axis. */
  unit?: string;
}

export interface Pointing {
  describe(index: number, series: number): string;
  choose(index: number, series: number): void;
}

const COLOURS = ['blue', 'green', 'purple', 'yellow', 'red'];
/** So that a count of one does not fill the chart. */
const LEAST_SCALE = 4;
const SHAPES = ['circle', 'rectRot', 'triangle', 'rect', 'crossRot'] as const;

/** Returns the function that removes the chart. */
export function draw(canvas: HTMLCanvasElement, plot: Plot, pointing: Pointing): () => void {
  const theme = readTheme(canvas);
  Chart.defaults.color = theme.text;
  Chart.defaults.font.family = theme.font;
  const chart = new Chart(canvas, {
    type: plot.series.some(({ as }) => as === 'bars') ? 'bar' : 'line',
    data: {
      labels: plot.labels,
      datasets: plot.series.map((series, index) => datasetOf(series, index, theme)),
    },
    options: optionsOf(plot, pointing, theme),
  });
  return () => chart.destroy();
}

type Theme = ReturnType<typeof readTheme>;

function readTheme(element: Element) {
  const style = getComputedStyle(element);
  const colour = (name: string) => style.getPropertyValue(`--vscode-${name}`).trim();
  const faded = (share: number) => `color-mix(in srgb, ${style.color} ${share}%, transparent)`;
  return {
    text: style.color,
    font: style.fontFamily,
    grid: faded(12),
    pale: faded(35),
    series: COLOURS.map((name) => colour(`charts-${name}`)),
  };
}

function datasetOf({ name, values, as }: Series, index: number, theme: Theme) {
  const isPale = as === 'rest' || as === 'guide';
  const colour = isPale ? theme.pale : theme.series[index % theme.series.length];
  const base = {
    label: name,
    data: values,
    backgroundColor: colour,
    borderColor: colour,
    hoverBackgroundColor: colour,
    hoverBorderColor: colour,
  };
  if (as === 'bars' || as === 'rest') return { ...base, borderRadius: 2, maxBarThickness: 18 };
  const line: ChartDataset<'line', Series['values']> = {
    ...base,
    borderWidth: 2,
    clip: false,
    spanGaps: true,
    showLine: as !== 'points',
    stepped: as === 'steps',
    pointStyle: SHAPES[index % SHAPES.length],
    pointHitRadius: 10,
    pointRadius: values.map((value, at) => (as === 'steps' && value === values[at - 1] ? 0 : 3.5)),
  };
  const guide = { borderDash: [5, 4], borderWidth: 1.5, pointRadius: 0, pointHitRadius: 0 };
  return as === 'guide'
    ? { ...line, ...guide, pointHoverRadius: 0, pointStyle: 'line' as const }
    : line;
}

function optionsOf(plot: Plot, pointing: Pointing, theme: Theme): ChartOptions<'bar' | 'line'> {
  const { labels, series, isSideways, min = 0, max, unit = '' } = plot;
  const hasBars = series.some(({ as }) => as === 'bars');
  const names = {
    stacked: hasBars,
    grid: { display: false },
    border: { color: theme.pale },
    ticks: {
      maxRotation: 0,
      autoSkip: !isSideways,
      autoSkipPadding: 18,
      callback(this: { chart: { width: number } }, index: string | number) {
        return shortened(labels[Number(index)] ?? '', Math.floor(this.chart.width / 16));
      },
    },
  };
  const values = {
    min,
    max,
    suggestedMax: LEAST_SCALE,
    stacked: hasBars,
    grid: { color: theme.grid },
    border: { display: false },
    ticks: {
      precision: 0,
      maxTicksLimit: 6,
      callback: (value: string | number) => `${value}${unit}`,
    },
  };
  return {
    animation: false,
    maintainAspectRatio: false,
    indexAxis: isSideways ? 'y' : 'x',
    layout: { padding: { top: 6, right: 6 } },
    interaction: hasBars
      ? { mode: 'index', intersect: false, axis: isSideways ? 'y' : 'x' }
      : { mode: 'nearest', intersect: true },
    scales: isSideways ? { x: values, y: names } : { x: names, y: values },
    onHover: (_event, marks, { canvas }) => canvas.classList.toggle('pointing', marks.length > 0),
    onClick: (_event, [mark]) => mark && pointing.choose(mark.index, mark.datasetIndex),
    plugins: {
      legend: {
        display: series.length > 1 || !hasBars,
        position: 'bottom',
        align: 'start',
        labels: { usePointStyle: true, boxWidth: 8, boxHeight: 8 },
      },
      tooltip: {
        displayColors: false,
        filter: (_mark, index) => index === 0,
        callbacks: { label: (mark) => pointing.describe(mark.dataIndex, mark.datasetIndex) },
      },
    },
  };
}

function shortened(label: string, length: number): string {
  const characters = [...label];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : label;
}
