import { existsSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/scratch';
import { transfer } from '../../support/study';
import { questionsOf, startStudyDesk } from './desk';

const filesAsked = (study) => [...new Set(study.stops.map(({ file }) => file))];
const reasons = ({ skipped }) =>
  Object.fromEntries(skipped.map(({ file, reason }) => [file, reason]));

test('the working tree, the staged changes, a commit and a branch are each their own change', async () => {
  const desk = await startStudyDesk();
  const first = desk.commit({ 'first.js': transfer('first') }, 'Add the first');
  desk.git('switch', '--create', 'topic');
  desk.commit({ 'second.js': transfer('second') });
  desk.commit({ 'notes.txt': 'Later\n' });
  desk.write({ 'staged.js': transfer('staged') });
  desk.git('add', '.');
  desk.write({ 'staged.js': '', 'new file é.js': transfer('untracked') });

  expect(filesAsked(await desk.open())).toEqual(['new file é.js']);
  expect(filesAsked(await desk.open(':staged'))).toEqual(['staged.js']);
  expect(await desk.open(first)).toMatchObject({
    title: 'Add the first',
    stops: [{ file: 'first.js' }],
  });
  for (const revision of [':branch', 'main..HEAD', 'main...topic', 'main..']) {
    expect(filesAsked(await desk.open(revision))).toEqual(['second.js']);
  }
});

test('a tree whose files were only touched is clean, so the last commit is taken', async () => {
  const desk = await startStudyDesk();
  desk.commit(
    { 'pay.js': transfer('pay') },
    'Pay\n\nCo-Authored-By: Claude <noreply@anthropic.com>',
  );
  for (const file of ['pay.js', 'README.md']) utimesSync(join(desk.folder, file), 1, 1);
  expect(await desk.open()).toMatchObject({ kind: 'commit', title: 'Pay', agent: 'Claude' });
  desk.commit(
    { 'more.js': transfer('more') },
    'More\n\nCo-authored-by: Claude Roy <roy@example.com>',
  );
  expect((await desk.open()).agent).toBeUndefined();
});

test('an edit is found among more touched files than are read', async () => {
  const desk = await startStudyDesk();
  const files = Array.from({ length: 200 }, (_, index) => `api/${index}.js`);
  desk.commit(Object.fromEntries([...files, 'y.js', 'z.js'].map((file) => [file, 'go();\n'])));
  desk.write({ 'y.js': transfer('staged'), 'z.js': 'stop();\n' });
  desk.git('add', 'y.js');
  for (const file of [...files, 'y.js']) utimesSync(join(desk.folder, file), 1, 1);
  const study = await desk.open();
  expect(filesAsked(study)).toEqual(['y.js']);
  expect(study).toMatchObject({ notes: [], skipped: [{ file: 'z.js', reason: 'nothing to ask' }] });
});

test('what is not worth reading is folded, each with its reason', async () => {
  const desk = await startStudyDesk();
  const button = (style) => `export const Button = () => <b className="${style}">Go</b>;\n`;
  desk.commit({
    'a/moved.js': transfer('moved'),
    'indented.js': transfer('indented'),
    'gone.js': 'go();\n',
    'button.jsx': button('red'),
  });
  renameSync(join(desk.folder, 'a'), join(desk.folder, 'b'));
  rmSync(join(desk.folder, 'gone.js'));
  desk.write({
    'indented.js': transfer('indented').replaceAll('\n  ', '\n\t'),
    'button.jsx': button('blue'),
    'pnpm-lock.yaml': 'lockfileVersion: 9\n',
    'site.css': 'a { color: red }\n',
    'client.js': `// @generated\n${transfer('client')}`,
    'packed.js': transfer('packed').replaceAll('\n', '').repeat(9),
    'blob.js': Buffer.from([1, 0, 2]),
    'latin.js': Buffer.from('caf\xe9();\n', 'latin1'),
    'huge.js': 'run();\n'.repeat(100_000),
    'broken.py': 'def (:\n  ))\n',
    'unclosed.py': 'def run(:\n    pass\n',
    'app.rb': 'puts 1\n',
  });
  const study = await desk.open();
  expect(study.stops).toEqual([]);
  expect(reasons(study)).toEqual({
    'a/moved.js': 'deleted',
    'b/moved.js': 'renamed',
    'gone.js': 'deleted',
    'indented.js': 'lines were only moved or re-indented',
    'button.jsx': 'styling or renaming',
    'pnpm-lock.yaml': 'lock file',
    'site.css': 'styling',
    'client.js': 'generated or minified',
    'packed.js': 'generated or minified',
    'blob.js': 'binary',
    'latin.js': 'not UTF-8',
    'huge.js': expect.stringContaining('too large'),
    'broken.py': 'its changed code does not parse',
    'unclosed.py': 'its changed code does not parse',
    'app.rb': 'Etude cannot parse ruby',
  });
});

test('a file that got another name is folded before it is staged', async () => {
  const desk = await startStudyDesk();
  desk.commit({ 'pay.js': transfer('pay') });
  renameSync(join(desk.folder, 'pay.js'), join(desk.folder, 'payment.js'));
  expect(reasons(await desk.open())).toEqual({ 'pay.js': 'deleted', 'payment.js': 'renamed' });
});

test('a stray file that is not code does not hide the last commit', async () => {
  const desk = await startStudyDesk();
  desk.commit({
    'pay.js': `// Do not edit these sums without telling billing\n${transfer('pay')}`,
  });
  desk.write({ '.DS_Store': 'Bud1' });
  const study = await desk.open();
  expect(filesAsked(study)).toEqual(['pay.js']);
  expect(study.notes).toEqual([expect.stringContaining('so this is the last commit')]);
});

test('a staged file with a merge conflict is named as such', async () => {
  const desk = await startStudyDesk();
  desk.commit({ 'pay.js': 'pay(1);\n' });
  desk.git('switch', '--create', 'topic');
  desk.commit({ 'pay.js': 'pay(2);\n' });
  desk.git('switch', 'main');
  desk.commit({ 'pay.js': 'pay(3);\n' });
  expect(() => desk.git('merge', 'topic')).toThrow();
  expect(reasons(await desk.open(':staged'))).toEqual({ 'pay.js': 'it has a merge conflict' });
});

test.each([
  ['CRLF', 'pay.js', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', 'pay.js', (text) => `\ufeff${text}`],
  ['UTF-16', 'pay.js', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['a syntax error elsewhere', 'pay.js', (text) => `${text}\nfunction ((\n`],
  [
    'a template after it',
    'Pay.vue',
    (text) => `<script>${text}</script>\n<template><p /></template>`,
  ],
])('code with %s gets the same question', async (_, file, save) => {
  const desk = await startStudyDesk();
  desk.write({ [file]: save(transfer('pay')) });
  const { question } = await desk.ask();
  expect(question.rows).toContainEqual({ kind: 'added', text: '  plainWrite(account, entry);' });
  expect(question.line).toBe(7);
});

test('each thing that cannot be studied is named with its cause', async () => {
  const desk = await startStudyDesk();
  await expect(desk.open(undefined, { folder: scratchFolder() })).rejects.toThrow(
    'not in a git repository',
  );
  await expect(desk.open('HEAD')).rejects.toThrow('no commits yet');
  desk.commit({ 'one.js': transfer('one') });
  desk.commit({ 'two.js': transfer('two') });
  for (const revision of ['nowhere', '--output=stolen', 'nowhere..HEAD', 'HEAD:one.js']) {
    await expect(desk.open(revision)).rejects.toThrow('no commit called');
  }
  const folder = join(scratchFolder(), 'shallow');
  desk.git('clone', '--depth=1', pathToFileURL(desk.folder).href, folder);
  await expect(desk.open(undefined, { folder })).rejects.toThrow(/shallow.*--deepen/);
});

test('a missing blob costs only its own file', async () => {
  const desk = await startStudyDesk();
  desk.commit({ 'lost.js': transfer('lost'), 'kept.js': transfer('kept') });
  const blob = desk.git('rev-parse', 'HEAD:lost.js');
  rmSync(join(desk.folder, '.git', 'objects', blob.slice(0, 2), blob.slice(2)));
  const study = await desk.open('HEAD');
  expect(filesAsked(study)).toEqual(['kept.js']);
  expect(reasons(study)['lost.js']).toContain('missing');
});

test('a merge is compared with its first parent, and says so', async () => {
  const desk = await startStudyDesk();
  desk.commit({});
  desk.git('switch', '--create', 'topic');
  desk.commit({ 'theirs.js': transfer('theirs') });
  desk.git('switch', 'main');
  desk.commit({ 'ours.js': transfer('ours') });
  desk.git('merge', 'topic', '--no-edit');
  const study = await desk.open();
  expect([filesAsked(study), study.notes]).toEqual([
    ['theirs.js'],
    [expect.stringContaining('merge')],
  ]);
});

test('5,000 files are ranked from 150, the likeliest first, and every other is named', async () => {
  const desk = await startStudyDesk();
  const many = Array.from({ length: 4999 }, (_, index) => [`a/${index}.js`, `run(${index});\n`]);
  desk.commit({ ...Object.fromEntries(many), 'z/auth.js': transfer('pay') });
  const study = await desk.open();
  expect(study.notes.join()).toMatch(/5,?000 files of code. It is ranked from 150/);
  expect(questionsOf(study)[0].file).toBe('z/auth.js');
  expect(study.skipped.filter(({ reason }) => reason.includes('limit'))).toHaveLength(4850);
});

test('no program that the repository names is run, and its index is left alone', async () => {
  const desk = await startStudyDesk();
  desk.commit({ 'pay.js': transfer('pay'), '.gitattributes': '*.js filter=spy diff=spy\n' });
  const trace = join(scratchFolder(), 'ran').replaceAll('\\', '/');
  for (const key of ['filter.spy.clean', 'diff.spy.textconv', 'diff.external', 'core.fsmonitor']) {
    desk.git('config', key, `touch '${trace}'; cat`);
  }
  // A file that is no older than the index is compared by its content.
  utimesSync(join(desk.folder, '.git', 'index'), 1, 1);
  expect(filesAsked(await desk.open())).toEqual(['pay.js']);
  expect(existsSync(trace)).toBe(false);
  desk.git('-c', 'core.fsmonitor=', 'diff-index', 'HEAD');
  expect(existsSync(trace)).toBe(true);
});

test('a selection is asked about alone, with its unsaved text, outside a repository too', async () => {
  const desk = await startStudyDesk();
  const folder = scratchFolder();
  const code = {
    file: join(folder, 'pay.js'),
    text: transfer('first', 'one') + transfer('second', 'two'),
  };
  const [question] = questionsOf(
    await desk.open(undefined, { folder, code: { ...code, range: [10, 18] } }),
  );
  expect(question).toMatchObject({
    file: 'pay.js',
    line: 16,
    explanation: 'Nothing holds `two` any more.',
  });
});

test('a change that only removes a check is asked about', async () => {
  const desk = await startStudyDesk();
  const drop = (check) => `async function drop(user) {\n${check}  await db.delete(user);\n}\n`;
  desk.commit({ 'drop.js': drop('  if (!user.isAdmin) throw new Refused();\n') });
  desk.write({ 'drop.js': drop('') });
  expect((await desk.ask('diff')).question.idea).toBe('what-a-removed-check-lets-through');
});

test('a script with no extension is studied in the language of its shebang', async () => {
  const desk = await startStudyDesk();
  desk.commit({ 'notes.txt': 'Later\n' });
  const pay = `#!/usr/bin/env node\n${transfer('pay')}`;
  desk.write({
    'bin/pay': pay,
    'bin/add':
      '#!/usr/bin/env python3\ndef add(row, rows=[]):\n    rows.append(row)\n    return rows\n',
    'bin/greet': '#!/bin/bash -e\necho hello\n',
    'bin/report': '#!/usr/bin/perl\nprint 1;\n',
    LICENSE: 'Free to use with node\n',
  });
  const uncommitted = await desk.open();
  desk.commit({});
  for (const study of [uncommitted, await desk.open('HEAD')]) {
    const languages = questionsOf(study).map(({ file, language }) => [file, language]);
    expect(Object.fromEntries(languages)).toEqual({ 'bin/pay': 'js', 'bin/add': 'python' });
    expect(reasons(study)).toEqual({
      'bin/greet': 'nothing to ask',
      'bin/report': 'not code that Etude can parse',
      LICENSE: 'not code that Etude can parse',
    });
  }
  const code = { file: join(desk.folder, 'bin/pay'), text: pay };
  expect(filesAsked(await desk.open(undefined, { code }))).toEqual(['bin/pay']);
});
