import { FORCE, type EtudeCommand } from '../command';
import { problemLine, warn } from '../output';

export function registerSetup(program: EtudeCommand): void {
  program
    .command('import <path>')
    .description('add what a file or folder of another tool holds, overwriting nothing')
    .serviceAction(async (call, path: string) => {
      const result = await call('setup.import', { path });
      const problems = result.problems.map(problemLine);
      if (problems.length > 0 && result.imported + result.skipped === 0) {
        warn(`nothing could be imported. ${problems[0]}`);
        process.exitCode = 1;
      }
      return { json: result, text: [result.summary, ...problems].join('\n') };
    });

  program
    .command('export <file>')
    .description('write your topics, taught cards and notebook as a devcoach backup (zip)')
    .option(...FORCE)
    .serviceAction(async (call, file: string, { force }: { force?: boolean }) => {
      const result = await call('setup.export', { file, ifExists: force ? 'replace' : 'fail' });
      return { json: result, text: result.summary };
    });
}
