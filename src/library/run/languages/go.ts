import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../../calls/errors';
import { executable, placeSources, runBuilt, runCompiler, type Source } from '../compiled';
import { notCompiled } from '../process';
import { endMark, scriptName, type ExerciseRunner } from '../runner';
import type { Tool } from '../tools';
import { goProgram } from './go-program';

/** Nothing is downloaded, and the user's own Go settings do not apply. */
const offline = {
  GOTOOLCHAIN: 'local',
  GOPROXY: 'off',
  GOWORK: 'off',
  GOENV: 'off',
  CGO_ENABLED: '0',
};

export const go: ExerciseRunner = {
  async claims(snippets, bench, folder) {
    const sources = snippets.map(({ script, limits }) => ({
      files: [{ name: 'main.go', text: goProgram(script) }],
      limits,
    }));
    return build(await bench.findTool('go'), sources, folder);
  },
  async checks(checks, files, options) {
    const { findTool, folder, signal } = options;
    // A `main` that the user wrote to try their code would clash with the check's.
    const own = files.map(({ name, text }) => ({
      name,
      text: text.replace(/^func main\(/m, 'func _('),
    }));
    const sources = checks.map(({ script }) => {
      const text = `${goProgram(script, 'etudeCheck')}\nfunc main() { etudeCheck(); print("${endMark}") }`;
      return { files: [...own, { name: `${scriptName}.go`, text }], limits: options };
    });
    return build(await findTool('go', signal), sources, folder, signal);
  },
};

async function build(tool: Tool, sources: Source[], folder: string, signal?: AbortSignal) {
  const run = (cwd: string, ...args: string[]) =>
    runCompiler({ ...tool, env: { ...offline, ...tool.env } }, args, cwd, signal);
  const compile = (cwd: string, target: string) =>
    run(cwd, 'build', '-buildvcs=false', '-ldflags=-s -w', '-o', `${join(folder, 'bin')}/`, target);
  const placed = await placeSources(folder, sources);
  const started = await run(folder, 'mod', 'init', 'etude');
  if (started.outcome !== 'succeeded') throw new UserError(`Go could not start: ${started.stderr}`);
  await compile(folder, './...');
  return placed.map((source) => async () => {
    const program = executable(join(folder, 'bin', basename(source.home)));
    if (!existsSync(program)) {
      // Built alone, it gets its own errors, or is spared another program's.
      const { outcome, stderr } = await compile(source.home, '.');
      if (outcome !== 'succeeded') return notCompiled(stderr.replace(/^(# .*\n|\.[\\/])/gm, ''));
    }
    return runBuilt(program, [], source);
  });
}
