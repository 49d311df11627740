import { CommanderError } from 'commander';
import { version } from '../../package.json';
import { codeOf, UserError } from '../calls/errors';
import { EtudeCommand } from './command';
import { registerBacklog } from './commands/backlog';
import { registerBackups } from './commands/backups';
import { registerCaptures } from './commands/captures';
import { registerCoach } from './commands/coach';
import { registerHistory } from './commands/history';
import { registerLibrary } from './commands/library';
import { registerReview } from './commands/review';
import { registerSessions } from './commands/sessions';
import { registerSetup } from './commands/setup';
import { registerStatus } from './commands/status';
import { registerStudy } from './commands/study';
import { registerTopics } from './commands/topics';
import type { CommonFlags } from './opening';
import { warn } from './output';

const FAILURE = 1;
const WRONG_USAGE = 2;

export async function runProgram(argv: string[]): Promise<void> {
  // `etude … | head` closes the pipe early, which is no failure.
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
  const program = new EtudeCommand('etude')
    .description('Lessons, reviews and captures from your own work.')
    .version(version)
    .option('--store <dir>', 'where the store lives (ETUDE_STORE)')
    .option('--learning-dir <dir>', 'the learning folder (ETUDE_LEARNING_DIR)')
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see how it is used.')
    .exitOverride();
  registerCommands(program);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
}

/** In the order of `etude --help`. */
function registerCommands(program: EtudeCommand): void {
  registerStudy(program);
  registerStatus(program);
  registerBacklog(program);
  registerSessions(program);
  registerTopics(program);
  registerLibrary(program);
  registerReview(program);
  registerCoach(program);
  registerSetup(program);
  registerCaptures(program);
  registerHistory(program);
  registerBackups(program);

  program
    .command('mcp')
    .description("serve Etude's tools to an agent, as an MCP server on stdin and stdout")
    .action(async () => {
      const { serve } = await import('./mcp/mcp.entry');
      await serve(program.opts<CommonFlags>());
    });

  // It is here for the help: cli.ts runs it without loading this bundle.
  program
    .command('hook')
    .description("note a failed tool or a session's end, from an agent's hook JSON on stdin");
}

function report(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  const isBug = error instanceof Error && !(error instanceof UserError) && !codeOf(error);
  warn(isBug ? error.stack : error);
  return codeOf(error) === 'invalid-input' ? WRONG_USAGE : FAILURE;
}
