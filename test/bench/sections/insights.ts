import { median, timeOf, type Measure, type Section } from '../bench';
import { openAt } from '../open';

const ROUNDS = 7;
const calls = [
  ['Where the user stands', 'status.get', {}],
  ['What is still fuzzy', 'insights.fuzzy', {}],
  ['The top of Insights, for three months', 'insights.memory', { period: '3m' }],
  ['The rest of Insights', 'insights.progress', { period: '3m' }],
] as const;

/** The first call also fills what later ones find in memory. */
export const insights: Section = async (bench) => {
  const measures: Measure[] = [];
  for (const size of bench.sizes) {
    const service = await openAt(bench.site(size));
    for (const [name, call, input] of calls) {
      const times = [];
      while (times.length <= ROUNDS) times.push(await timeOf(() => service.call(call, input)));
      measures.push(
        { name: `${name}, first, ${size}`, figure: times[0], unit: 'ms' },
        { name: `${name}, again, ${size}`, figure: median(times.slice(1)), unit: 'ms' },
      );
    }
    service.close();
  }
  return measures;
};
