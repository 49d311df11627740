import { expect, test } from 'vitest';
import { changedLines } from '../../../../src/core/coach/changes';
import { answerOf, rowsAsText } from '../../../../src/formats/code/study';
import { examineCode } from '../../../../src/library/study/examine';
import { createMatcher } from '../../../../src/library/triggers';
import { versionsOf } from '../../study/diff';

const examiner = { matcher: createMatcher([]), cardOf: () => undefined, isInSight: false };

async function askedOf(file: string, diff: string[]) {
  const { before, text } = versionsOf(diff);
  const { questions } = await examineCode(
    { file, before, text, changed: changedLines(before, text) },
    examiner,
  );
  return questions.filter(({ source }) => source === 'diff');
}

const script = (...body: string[]) =>
  ['a.ts', ['async function run(user, rows) {', ...body, '}']] as const;
const save = 'await db.save(rows);';
const inLoop = (line: string) =>
  script('for (const row of rows) {', line, 'await db.save(row);', '}');
const keyed = (test: string) =>
  [
    'a.py',
    ['def run(data):', `+    if ${test}:`, '+        return', '    db.save(data["id"])'],
  ] as const;

const unguarded = (type, call) =>
  [
    'a.py',
    [
      'def run(page):',
      '-  try:',
      `-    ${call}`,
      `-  except ${type}:`,
      '-    pass',
      `+  ${call}`,
      '  return page',
    ],
  ] as const;

test.each([
  [script('+if (user.isGuest) return;', save), 'no error tells the caller'],
  [script('+if (user.isGuest) throw new Refused();', save), undefined],
  [script('+if (user.isGuest) return;', 'if (user.isGuest) stop();', save), undefined],
  [script('+if (user.isGuest) return;', `+${save}`, 'done();'), undefined],
  [script('+if (!user) return;', 'log(user.name);'), 'failed with a `TypeError`'],
  [script('+if (!user) return;', 'log(user?.name);'), undefined],
  [script('+if (!user) return;', 'later(() => user.name);'), undefined],
  [script('+if (!user) return;', 'function later() { log(user.name); }'), undefined],
  [keyed('"id" not in data'), undefined],
  [keyed('len(data) == 0'), undefined],
  [
    ['a.rs', ['fn run() {', '+if is_guest { warn!("guest"); return; }', 'db.save(rows);', '}']],
    'no error tells the caller',
  ],
  [keyed('data["locked"]'), 'no error tells the caller'],
  [inLoop('+if (row.isDraft) continue;'), 'the later ones are handled'],
  [inLoop('+if (row.isDraft) return;'), 'so are all the later ones'],
  [inLoop('+if (row.isDraft) { await keepDraft(row); continue; }'), undefined],
  [
    script(
      'for (const row of rows) {',
      'switch (row.kind) { case 1:',
      '+if (user.isGuest) break;',
      save,
      '}',
      'if (done) return;',
      '}',
    ),
    undefined,
  ],
  [
    script(
      '-if (user.isAdmin) {',
      '-if (rows.isPublic) {',
      '+if (user.isAdmin && rows.isPublic) {',
      save,
      '-}',
      '}',
    ),
    undefined,
  ],
  [
    script(
      '-if (user.isGuest) throw new Refused();',
      '-if (rows.isLocked) throw new Refused();',
      '+if (user.isGuest || rows.isLocked) throw new Refused();',
    ),
    undefined,
  ],
  [script('load();', '-if (!user.isAdmin) throw new Refused();', save), 'Nothing turns it away'],
  [script('-if (!user.isAdmin) throw new Refused();', '+requireAdmin(user);', save), undefined],
  [
    script('-if (user.isAdmin) {', '+if (user.isAdmin || rows.isPublic) {', save, '}'),
    '`user.isAdmin` is falsy and `rows.isPublic` is truthy, it now runs',
  ],
  [script('-if (user.isAdmin) {', '+if (isAdmin(user)) {', save, '}'), undefined],
  [script('-try {', save, '-} catch {', '-return [];', '-}', 'done();'), 'and now gets that error'],
  [
    script('-try {', '-  await send(', '-    rows);', '-} catch {}', '+await send(', '+  rows);'),
    'and now gets that error',
  ],
  [script('-try {', '-await send(rows);', '-} catch {}', '+send(rows);'), undefined],
  [unguarded('Exception', 'page.link()'), 'and now gets that error'],
  [unguarded('KeyError', 'page.link()'), 'and now gets that error'],
  [
    script('-try {', save, '-} catch (error) {', '-return Promise.reject(error);', '-}', 'done();'),
    undefined,
  ],
])('what is different after %j', async ([file, diff], right) => {
  const questions = await askedOf(file, [...diff]);
  expect(questions.map(({ steps }) => answerOf(steps[0]))).toEqual(
    right ? [expect.stringContaining(right)] : [],
  );
});

test('the code is shown as a diff, with the line numbers of the new file', async () => {
  const diff = script('-if (user.isAdmin) {', '+if (user.isAdmin && rows.length) {', save, '}');
  const [{ rows }] = await askedOf('a.ts', [...diff[1]]);
  expect(rowsAsText(rows)).toContain(
    `      - if (user.isAdmin) {\n    2 + if (user.isAdmin && rows.length) {\n    3   ${save}`,
  );
});

const guest = '+if (user.isGuest) return;';
const refusal = '-if (!user.isAdmin) throw new Refused();';
const widened = ['-if (user.isAdmin) {', '+if (user.isAdmin || rows.isPublic) {'];
const long = (name) => name.repeat(50);
const go = (...body) => ['a.go', ['package a', 'func run() {', ...body, '}']] as const;

test.each([
  [
    'a check in a new function',
    ['a.ts', ['-function old(user) {', '+async function run(user) {', 'load();', guest, save, '}']],
  ],
  [
    'a check on a replaced call',
    script(
      '-const row = find(rows);',
      '+const row = parse(rows);',
      'load();',
      '+if (row.isEmpty) return;',
      save,
    ),
  ],
  ['a check that replaces another', script('-if (isGuest(user)) return;', guest, save)],
  ['a check that was already made above', script('if (user.isGuest) warn();', guest, save)],
  [
    'a check of what is tested below by another name',
    script('const isOut = user.isGuest;', guest, 'if (isOut) stop();', save),
  ],
  [
    'an old check that only logs more',
    script('if (user.isGuest) {', '+log(user);', 'return;', '}', '+if (a) b();', save),
  ],
  ['a check in an `else`', script('if (rows.isNew) load();', 'else {', guest, save, '}')],
  [
    'a check above work outside its block',
    script('if (isNew) {', guest, '}', `try { ${save} } catch {}`),
  ],
  ['a check for a value that is there', script('+if (user) return;', 'log(user.name);')],
  ['a check for nothing and more', script('+if (!user && isStrict) return;', 'log(user.name);')],
  [
    'a condition that is long to tell',
    script(
      `-if (${long('a')} && ${long('b')}) {`,
      `+if (${long('a')} && ${long('b')} && ${long('c')}) {`,
      save,
      '}',
    ),
  ],
  [
    'a handler that now throws another error',
    script('try {', save, '-} catch {', '+} catch (e) {', '+throw new Failed();', '}'),
  ],
  [
    'a handler of a call that was there twice',
    script(`-${save}`, 'load();', '-try {', save, '-} catch {', '-}', 'done();'),
  ],
  [
    'a handler of a call that is now there twice',
    script(`+${save}`, 'load();', '-try {', save, '-} catch {', '-}', 'done();'),
  ],
  ['a check above nothing that lasts', script(guest, 'refresh();')],
  ['a check above work that is never reached', script(guest, 'return;', save)],
  [
    'a check in the handler of an event',
    ['a.ts', ['async function onKey(user) {', guest, save, '}']],
  ],
  [
    'a check whose error is caught',
    script(
      'for (const row of rows) {',
      'try {',
      '+if (row.isDraft) throw new Skip();',
      save,
      '} catch {}',
      '}',
    ),
  ],
  [
    'a check that leaves an inner loop',
    script(
      'while (more()) {',
      'for (const row of rows) {',
      '+if (row.isDraft) break;',
      save,
      '}',
      '}',
    ),
  ],
  [
    'a check of a value that is passed on first',
    script('+if (!user) return;', 'prepare(user);', save),
  ],
  [
    'a check for a closed channel',
    go(
      'for {',
      'select {',
      'case row, more := <-rows:',
      '+if !more { return }',
      'store.Save(row)',
      '}',
      '}',
    ),
  ],
  ['a check of a Go flag', go('+if !ready { return }', 'show(ready.name)')],
  ['a check of a Go receiver', go('+if user == nil { return }', 'user.Show()')],
  [
    'a check for nothing above a new use',
    script('+if (!user) return;', '+log(user.name);', 'done();'),
  ],
  [
    'a removed check of a value that the work uses',
    script('load();', '-if (!user) throw new Refused();', 'await db.save(user.id);'),
  ],
  ['a removed check in an `else`', script('if (rows.isNew) load();', 'else {', refusal, save, '}')],
  ['a removed check whose work went too', script('load();', refusal, `-${save}`, 'done();')],
  [
    'a check that stays, and loses an inner `if`',
    script('if (!user.isAdmin) {', '-if (loud) log();', 'throw new Refused();', '}', save),
  ],
  [
    'a condition with many tests',
    script('-if (a && b && c) {', '+if (a && b && c && d) {', save, '}'),
  ],
  [
    'a condition whose tests are tied',
    script(
      'const isOpen = !user.isAdmin;',
      '-if (user.isAdmin) {',
      '+if (user.isAdmin || isOpen) {',
      save,
      '}',
    ),
  ],
  [
    'a condition on a Go error',
    go('err := load()', '-if err != nil {', '+if err != nil && isStrict {', 'store.Save(row)', '}'),
  ],
  ['a condition that only logs', script(...widened, 'console.log(user);', '}')],
  [
    'a condition that only picks what is drawn',
    ['a.tsx', ['function Run(user) {', ...widened, 'return <A />;', '}', '}']],
  ],
  [
    'a test that moved into a variable',
    script(
      '-const ok = user.isAdmin;',
      '-if (isOpen() && ok) {',
      '+const ok = open && user.isAdmin;',
      '+if (ok) {',
      save,
      '}',
    ),
  ],
  [
    'a check that moved further down',
    script(
      'load();',
      '-if (!user.isAdmin) throw new Refused();',
      save,
      'mark();',
      'done();',
      '+if (!user.isAdmin) {',
      '+throw new Refused();',
      '+}',
    ),
  ],
  ['a condition whose branch changed too', script(...widened, 'load();', `+${save}`, '}')],
  [
    'a handler that gave way to another',
    script('try {', save, '-} catch {', '+} catch (error) {', 'return [];', '}'),
  ],
  [
    'a handler that passed the error on',
    script('-try {', save, '-} catch (e) {', '-throw e;', '-}', 'done();'),
  ],
  [
    'a handler of one of two like calls',
    script(save, 'load();', '-try {', save, '-} catch {', '-}', 'done();'),
  ],
  [
    'a difference among many removed lines',
    script('-try {', save, '-} catch {', ...Array(16).fill('-log();'), '-}', 'done();'),
  ],
])('nothing is asked of %s', async (_, [file, diff]) => {
  expect(await askedOf(file, diff)).toEqual([]);
});

test.each([
  ['db/save.ts', 1],
  ['db/migrations/0002.ts', 0],
])('in %s, a new check gets %i questions', async (file, count) => {
  const [, diff] = script('+if (user.isGuest) return;', save);
  expect(await askedOf(file, [...diff])).toHaveLength(count);
});
