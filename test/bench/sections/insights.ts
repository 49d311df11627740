import { median, timeOf, type Measure, type Section } from '../bench';
import { firstTimes, openAt } from '../open';

const ROUNDS = 7;
const calls = [
  ['The top of Insights, for three months', 'insights.memory', { period: '3m' }],
  ['The rest of Insights', 'insights.progress', { period: '3m' }],
] as const;

/** The first call also fills what later ones find in memory. */
export const insights: Section = async (bench) => {
  const measures: Measure[] = [];
  for (const size of bench.sizes) {
    const site = bench.site(size);
    const { cold, cached } = await firstTimes(
      site,
      calls.map(([, call, input]) => [call, input]),
    );
    const service = await openAt(site);
    for (const [index, [name, call, input]] of calls.entries()) {
      const times = [];
      while (times.length <= ROUNDS) times.push(await timeOf(() => service.call(call, input)));
      measures.push(
        { name: `${name}, first, ${size}`, figure: cached[index], unit: 'ms' },
        { name: `${name}, with no cache, ${size}`, figure: cold[index], unit: 'ms' },
        { name: `${name}, again, ${size}`, figure: median(times.slice(1)), unit: 'ms' },
      );
    }
    service.close();
  }
  return measures;
};
