import { expect, test } from 'vitest';
import { converse } from '../../../src/editor/tutor/conversation';
import { checkedCard, predicting } from '../../support/checked-card';
import { startAgent } from '../../support/mcp';
import { readFiles, scratchFolder } from '../../support/scratch';
import { startService } from '../../support/service';

const right = predicting('console.log([80, 9].sort());', '[80, 9]');
const wrong = predicting('console.log([100, 9].sort()[0]);', '9');
const python = predicting('print(sorted(["9", "80"])[0])', '80', 'python');
const ask = { kind: 'card', topic: 'javascript' } as const;
const CARD = 'sort-compares-text';

/** The editor's model and an endpoint differ only in the function that `converse` is given. */
async function talk(...replies) {
  const etude = await startService();
  const heard = [];
  const model = async (messages, { onPiece }) => {
    heard.push(messages.at(-1).content);
    onPiece(JSON.stringify(replies.shift()));
  };
  const job = await etude.call('tutor.prepare', ask);
  const signal = new AbortController().signal;
  await converse(etude.call, model, { job, signal, patienceSeconds: 60, onWriting() {} });
  const card = () => etude.call('cards.study', { card: CARD, scope: '' });
  return { ...etude, heard, card };
}

test('a false claim is sent back with what was printed, and its correction is kept', async () => {
  const { heard, card } = await talk(checkedCard(wrong), checkedCard({ ...wrong, output: '100' }));
  expect(heard[1]).toMatch(/questions\[0\].*\nYou claim:\n {2}9\nIt prints:\n {2}100/);
  const { ran, dropped } = await card();
  expect({ ran, dropped }).toEqual({ ran: ['q1'], dropped: undefined });
});

test('false again, the question is dropped, and the card says what was run', async () => {
  const reply = checkedCard(wrong, right, python);
  const { heard, rebuild } = await talk(reply, reply);
  expect(heard).toHaveLength(2);
  const { call } = await rebuild();
  const { ran, dropped, questions } = await call('cards.study', { card: CARD, scope: '' });
  expect({ ran, dropped }).toEqual({ ran: ['q2'], dropped: 1 });
  expect(questions.map(({ question }) => question.id)).toEqual(['q2', 'q3']);
});

test('a card with no true answer left is not saved', async () => {
  await expect(talk(checkedCard(wrong), checkedCard(wrong))).rejects.toThrow('every answer was');
});

test('if the correction is unusable, the first card is kept without its false question', async () => {
  const { card } = await talk(checkedCard(right, wrong), 'Sorry.');
  expect(await card()).toMatchObject({ ran: ['q1'], dropped: 1 });
});

const option = (text, correct) => ({ text: `\`${text}\``, correct, explanation: 'So it is.' });
const gapped = predicting('console.log([1, 2].____(-1));', '2');
const faulty = { kind: 'line', prompt: 'Find it.', language: 'js', explanation: 'Off by one.' };
const last = { ...faulty, code: 'const all = [1, 2];\nconsole.log(all[2]);', line: 2, output: '2' };

test.each([
  ['blank', { ...gapped, kind: 'blank', answers: ['at'] }, { answers: ['at', 'indexOf'] }],
  ['line', { ...last, fix: 'console.log(all[1]);' }, { fix: 'console.log(all[0]);' }],
  [
    'choice that fills a gap',
    { ...gapped, kind: 'choice', options: [option('at', true), option('indexOf', false)] },
    { options: [option('at', false), option('indexOf', true)] },
  ],
  [
    'choice of outputs',
    { ...wrong, kind: 'choice', options: [option('100', true), option('9', false)] },
    { options: [option('100', false), option('9', true)] },
  ],
])('a %s is checked too', async (_, sound, mistake) => {
  const reply = checkedCard(sound, { ...sound, ...mistake });
  const { card } = await talk(reply, reply);
  expect(await card()).toMatchObject({ ran: ['q1'], dropped: 1 });
});

test("an agent's answer to the editor is sent back once too", async () => {
  const { call, read } = await startService();
  const id = await call('tutor.queue', { job: await call('tutor.prepare', ask) });
  const answer = () => call('tutor.answerRequest', { id, reply: checkedCard(wrong, right) });
  await expect(answer()).rejects.toThrow(/It prints:[^]*still waits/);
  await answer();
  expect(read(`cards/${CARD}.md`)).toContain('dropped: 1');
});

test('through MCP, a lesson on any subject is a plan of checked cards', async () => {
  const home = scratchFolder();
  const { use, refusal } = await startAgent({ home });
  await use('lesson', { action: 'plan', title: 'Quokka sorting', milestones: ['One', 'Two'] });
  const input = { card: checkedCard(wrong, right, python), milestone: 2 };
  expect(await refusal('log_card', input)).toContain('It prints:');
  expect(await use('log_card', input)).toMatchObject({
    logged: true,
    questions: ['dropped', 'run', 'not run'],
  });
  expect(readFiles(home)['.claude/learning/lessons/current.md']).toContain(
    `Two — [card](../cards/${CARD}.md)`,
  );
});

test('other languages run only when asked, and only the code that was shown', async () => {
  const { call, card, read } = await talk(checkedCard(python, { ...python, output: '9' }));
  expect((await card()).ran).toBeUndefined();
  const [first, second] = ['q1', 'q2'].map((question) => ({ card: CARD, question }));
  const shown = (await call('tutor.claims', first)).map(({ code }) => code);
  const run = (named, more = {}) =>
    call('tutor.runClaims', { ...named, shown, isTrusted: true, ...more });
  await expect(run(first, { isTrusted: false })).rejects.toThrow('trusted workspace');
  await expect(run(first, { shown: ['print(80)'] })).rejects.toThrow('has changed');
  expect(await run(first)).toEqual({});
  expect((await run(second)).difference).toContain('80');
  expect(await card()).toMatchObject({ ran: ['q1'], questions: { length: 2 } });
  await call('tutor.dropQuestion', second);
  expect(await card()).toMatchObject({ ran: ['q1'], dropped: 1, questions: { length: 1 } });
  expect(read(`cards/${CARD}.md`)).toContain('## Tip');
});
