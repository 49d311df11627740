import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startCli } from '../../support/cli';
import { startAgent } from '../../support/mcp';
import { readFiles } from '../../support/scratch';
import { lockCard, repositoryAt, transfer } from '../../support/study';

function start() {
  const cli = startCli({ files: { 'cards/ledger-lock.md': lockCard() } });
  const repository = repositoryAt(join(cli.home, 'shop'));
  repository.commit({ 'pay.js': transfer('pay') }, 'Pay');
  return { ...cli, cwd: repository.folder };
}

test('study gives its stops as JSON, or as a sheet with the answers last, and records nothing', () => {
  const { run, cwd, learning } = start();
  const { stops, skipped } = JSON.parse(run(['study', '--json'], { cwd }).stdout);
  expect(stops[0]).toMatchObject({
    file: 'pay.js',
    line: 1,
    endLine: 9,
    cards: expect.arrayContaining(['ledger-lock']),
  });
  expect(stops[0].questions[0]).toMatchObject({
    source: 'break',
    idea: 'ledger-lock',
    prompt: expect.stringContaining('suggests'),
    code: expect.stringContaining('plainWrite(account, entry)'),
    answer: 'Two writes to `account` can overwrite each other.',
    explanation: 'Nothing holds `account` any more.',
  });
  expect(skipped).toEqual([{ file: 'README.md', reason: 'not code that Etude can parse' }]);
  expect(run(['study', 'HEAD'], { cwd }).stdout).toMatch(
    /plainWrite.*Answers.*Nothing holds.*Left out/s,
  );
  expect(Object.keys(readFiles(learning))).toEqual(['cards/ledger-lock.md']);
  expect(run(['study', 'nowhere'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"nowhere"'),
  });
});

test('a sheet answers a line to find before another question shows the real one', () => {
  const other = lockCard()
    .replace('ledger-lock', 'ledger-read')
    .replace('"lockedWrite', '"lockedRead');
  const { run, home } = startCli({
    files: { 'cards/ledger-lock.md': lockCard('spot: true'), 'cards/ledger-read.md': other },
  });
  const repository = repositoryAt(join(home, 'shop'));
  repository.commit({ 'pay.js': transfer('pay').replace('clock.now()', 'lockedRead(account)') });
  const sheet = run(['study'], { cwd: repository.folder }).stdout;
  const [before, after] = sheet.split('Answers\n\n1. Line 7');
  expect(before).toContain('One line differs');
  expect(before).not.toContain('lockedWrite');
  expect(after).toMatch(/More questions\n\n2\. pay\.js.*lockedWrite.*Answers\n\n2\. /s);
});

test('scan lists a use only when asked to', () => {
  const { json, cwd } = start();
  expect(json('scan', cwd)).toEqual([]);
  expect(json('scan', '--uses', cwd)).toContainEqual(
    expect.objectContaining({ card: 'ledger-lock', line: 7, signal: 'use' }),
  );
});

test('an agent gets the answer only after the user has given theirs', async () => {
  const { home, cwd, json } = start();
  const agent = await startAgent({ home, cwd });
  const { study, stops } = await agent.use('study_change', { action: 'open' });
  const [question] = stops[0].questions;
  expect(JSON.stringify(question)).not.toMatch(/Nothing holds|"right"/);
  const picks = [[question.steps[0].options.findIndex((option) => option.includes('overwrite'))]];
  const result = await agent.use('study_change', {
    action: 'answer',
    study,
    question: question.id,
    picks,
  });
  expect(result).toMatchObject({
    correct: true,
    card: 'ledger-lock',
    explanation: expect.stringContaining('Nothing holds'),
  });
  expect(json('review', 'due').questions).toBe(1);
});
