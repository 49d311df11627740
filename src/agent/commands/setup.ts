import type { Command } from 'commander';
import { serviceAction } from '../action';
import { problemLine, warn } from '../output';

export function registerSetup(program: Command): void {
  program
    .command('import <path>')
    .description('add what a file or folder of another tool holds, overwriting nothing')
    .action(
      serviceAction(
        async (call, path: string) => {
          const result = await call('setup.import', { path });
          const [problem] = result.problems;
          if (problem && result.imported + result.skipped === 0) {
            warn(`nothing could be imported. ${problemLine(problem)}`);
            process.exitCode = 1;
          }
          return result;
        },
        ({ summary, problems }) => [summary, ...problems.map(problemLine)].join('\n'),
      ),
    );

  program
    .command('export <file>')
    .description('write your topics, taught cards and notebook as a devcoach backup (zip)')
    .option('--force', 'replace the file if it exists')
    .action(
      serviceAction(
        (call, file: string, flags: { force?: boolean }) =>
          call('setup.export', { file, ifExists: flags.force ? 'replace' : 'fail' }),
        ({ summary }) => summary,
      ),
    );
}
