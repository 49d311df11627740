import { expect, test } from 'vitest';
import { addDays } from '../../src/core/calendar';
import { button, checkAccessibility, field, startPages } from '../support/pages';
import { skillsFolder } from '../support/skills-folder';
import { sessions } from '../unit/insights/history';

const SESSIONS = 'topics/rust/progress/sessions.jsonl';
const line = (event, time, rest) =>
  JSON.stringify({ id: '2026-03-09T1000', event, at: `2026-03-09T${time}`, ...rest });
const leftOpen = [
  line('start', '10:00', { by: 'agent' }),
  line('activity', '10:20', { by: 'agent', kind: 'reading', detail: '所有権' }),
  line('end', '15:00', { by: 'hook' }),
];

async function showAllTime(command) {
  const etude = await startPages({
    learning: { ...skillsFolder, [SESSIONS]: leftOpen.join('\n') },
  });
  const page = await etude.open('insights', command);
  await button(page, 'Show all time').click();
  return { etude, page };
}

test('history is sorted, and filtered by a range of days', async () => {
  const { page } = await showAllTime('etude.showHistory');
  const titles = () => page.locator('tbody .link-button').allInnerTexts();
  await expect.poll(titles).toEqual(['Rust: lifetimes', 'Docker layers', 'Window functions']);
  await button(page, 'Title').click();
  await expect.poll(titles).toEqual(['Docker layers', 'Rust: lifetimes', 'Window functions']);
  await page.getByRole('combobox', { name: 'Period' }).click();
  await page.getByRole('option', { name: 'A range' }).click();
  await page.getByRole('textbox', { name: 'To', exact: true }).fill('2026-02-21');
  await expect.poll(titles).toEqual(['Window functions']);
  await checkAccessibility(page);
});

test('a session that was left open is trimmed, and a later end asks first', async () => {
  const { etude, page } = await showAllTime('etude.showSessions');
  await page.getByText('It probably ended at 10:20').waitFor();
  await checkAccessibility(page);
  await field(page, 'Real end').fill('2026-03-10 10:20');
  await button(page, 'Trim').click();
  await page.getByText('would add 19 h 20 min').waitFor();
  await button(page, 'Extend').waitFor();
  await field(page, 'Real end').fill('10:20');
  await button(page, 'Trim').click();
  await page.getByText('20 min', { exact: true }).waitFor();
  expect(etude.read(SESSIONS).match(/"event":"correct"/g)).toHaveLength(1);
});

test('a discarded session comes back, by Undo or from the list of those discarded', async () => {
  const { etude, page } = await showAllTime('etude.showSessions');
  await button(page, 'Discard').click();
  await page.getByText('No sessions in this period').waitFor();
  await button(page, 'Undo').click();
  await page.locator('summary', { hasText: 'rust' }).click();
  await button(page, 'Discard').click();
  await page.getByText('Discarded (1)').click();
  await checkAccessibility(page);
  await button(page, 'Bring Back').click();
  await page.getByText('Discarded (1)').waitFor({ state: 'detached' });
  await page.locator('.minutes').waitFor();
  expect(etude.read(SESSIONS).match(/"event":"correct"/g)).toHaveLength(4);
});

test('discarding the only session of the last page turns back to the page before', async () => {
  const days = Array.from({ length: 51 }, (_, index) => addDays('2026-01-01', index));
  const spans = days.map((day) => [`${day}T10:00`, `${day}T10:20`]);
  const etude = await startPages({ learning: sessions('git', spans) });
  const page = await etude.open('insights', 'etude.showSessions');
  await button(page, 'Show all time').click();
  await button(page, 'Next').click();
  await page.locator('summary', { hasText: '2026-01-01' }).click();
  await button(page, 'Discard').click();
  await page.locator('summary', { hasText: '2026-01-02' }).waitFor();
  expect(await button(page, 'Previous').count()).toBe(0);
});
