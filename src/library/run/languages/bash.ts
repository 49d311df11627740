import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ExerciseFile } from '../../../formats/library/types';
import { runProcess, type Limits } from '../process';
import { endMark, scriptName, type ExerciseRunner } from '../runner';
import { inScratch } from '../scratch';
import { missing, type Tool } from '../tools';

const gitConfig = `[user]
name = Learner
email = learner@example.com
[init]
defaultBranch = main
`;
const gitDate = '2024-01-01T12:00:00Z';

/** Names the command that ended the script, which `set -e` does not do by itself. */
const opening = `set -e; trap '[[ $- != *e* ]] || echo "This failed: $BASH_COMMAND" >&2' ERR; `;
/** The last command's status still counts, since `set -e` lets `! a` and `a && b` fail. */
const ending = `\netude_status=$?; printf '${endMark}' >&2; exit $etude_status`;

export const bash: ExerciseRunner = {
  async claims(snippets, bench) {
    const tool = await bench.findTool('bash');
    return snippets.map((snippet) => () => runBash(tool, snippet.script, [], snippet.limits));
  },
  async checks(checks, files, options) {
    const tool = await options.findTool('bash', options.signal);
    return checks.map(
      (check) => () => runBash(tool, opening + check.script + ending, files, options),
    );
  },
};

function runBash({ program }: Tool, code: string, files: ExerciseFile[], limits: Limits) {
  return inScratch(files, async ({ outer, work }) => {
    const script = join(outer, `${scriptName}.sh`);
    await writeFile(script, code);
    await writeFile(join(outer, '.gitconfig'), gitConfig);
    const env = {
      HOME: outer,
      TMPDIR: outer,
      LC_ALL: 'C',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CEILING_DIRECTORIES: outer,
      GIT_AUTHOR_DATE: gitDate,
      GIT_COMMITTER_DATE: gitDate,
      GIT_EDITOR: 'true',
      GIT_TERMINAL_PROMPT: '0',
    };
    const result = await runProcess({ program, args: [script], cwd: work, env }, limits);
    if (/\bgit: command not found/.test(result.stderr)) {
      throw missing('Git', 'https://git-scm.com/downloads');
    }
    return result;
  });
}
