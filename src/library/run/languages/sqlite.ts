import { withinTime } from '../../within-time';
import { runEntry } from '../node';
import { defaultLimits } from '../process';
import { endMark, type ExerciseRunner } from '../runner';
import { executeSql, loadSql, type SqlRequest } from '../sql';

export const sqlite: ExerciseRunner = {
  /** Starting a process for each of hundreds of queries would take most of the time. */
  claims: (snippets) =>
    snippets.map(({ parts, limits }) => async () => {
      const sql = await loadSql();
      const { timeLimit, outputLimit } = { ...defaultLimits, ...limits };
      const result = withinTime(timeLimit, () =>
        executeSql(sql, { scripts: parts, print: 'every-statement', outputLimit }),
      );
      return result ?? { outcome: 'timed-out', stdout: '', stderr: '' };
    }),
  checks(checks, files, options) {
    const own = files.filter(({ name }) => name.endsWith('.sql')).map(({ text }) => text);
    const outputLimit = options.outputLimit ?? defaultLimits.outputLimit;
    return checks.map(({ setup, criterion: { before = '', code = '' } }) => async () => {
      const scripts = [setup, before, ...own, code];
      const request: SqlRequest = { scripts, print: 'last-statement', outputLimit };
      const result = await runEntry('run-sql', request, options);
      // SQL has no way to leave early.
      return { ...result, stderr: result.stderr + endMark };
    });
  },
};
