import { median, timeOf, type Section } from '../bench';
import { firstTimes, openAt } from '../open';

/** What the sidebar and the status bar ask at start, in that order, and then Start Lesson. */
const STARTING = [
  'lessons.list',
  'sessions.timer',
  'topics.list',
  'review.due',
  'lessons.undebriefed',
  'status.get',
  'lessons.choices',
  'insights.fuzzy',
];
const TYPED = 'snapshot transaction';

export const queries: Section = async (bench) => {
  const measures = [];
  for (const size of bench.sizes) {
    const note = (name, figure, atMost?) =>
      measures.push({ name: `${name}, ${size}`, figure, unit: 'ms', atMost });
    const site = bench.site(size);
    const { cold, cached } = await firstTimes(
      site,
      STARTING.map((name) => [name]),
    );
    STARTING.forEach((name, index) => {
      note(`${name}, first call`, cached[index]);
      note(`${name}, with no cache`, cold[index]);
    });

    let service;
    note(
      'open the store and scan the folder',
      await timeOf(async () => (service = await openAt(site))),
    );
    const time = (name, input?) => timeOf(() => service.call(name, input));
    note('history, first call', await time('history.entries'));
    note('history, filtered', await time('history.entries', { level: 'mid', period: 'year' }));
    note('search index', await time('history.search', { query: '' }));
    const keys = [];
    for (let length = 1; length <= TYPED.length; length++) {
      keys.push(await time('history.search', { query: TYPED.slice(0, length) }));
    }
    note('search results for a key, median', median(keys), size === 'usual' ? 30 : 90);
    note('search results for a key, slowest', Math.max(...keys));
    service.close();
  }
  return measures;
};
