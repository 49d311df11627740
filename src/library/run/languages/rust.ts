import { join } from 'node:path';
import { executable, hoist, placeSources, runBuilt, runCompiler, type Source } from '../compiled';
import { notCompiled } from '../process';
import { endMark, scriptName, type ExerciseRunner } from '../runner';
import { missing, type Tool } from '../tools';

export const rust: ExerciseRunner = {
  async claims(snippets, bench, folder) {
    const sources = snippets.map(({ script, limits }) => {
      const text = /^fn main\(/m.test(script) ? script : `fn main() {\n${script}\n}`;
      return { files: [{ name: 'main.rs', text }], limits };
    });
    return build(await bench.findTool('rust'), ['--edition=2024', 'main.rs'], sources, folder);
  },
  async checks(checks, files, options) {
    const name = `${scriptName}.rs`;
    const sources = checks.map(({ script }) => {
      const [modules, body] = hoist(script, /^mod \w+;/gm);
      const text = `${modules}\nfn main() {\n{\n${body}\n}\neprint!("${endMark}");\n}`;
      return { files: [...files, { name, text }], limits: options };
    });
    const tool = await options.findTool('rust', options.signal);
    // The user's compiler may be older than the newest edition.
    return build(tool, ['--edition=2021', name], sources, options.folder);
  },
};

/** Each is a crate of its own: in a shared one, one program's error would hide another's. */
async function build(tool: Tool, args: string[], sources: Source[], folder: string) {
  return (await placeSources(folder, sources)).map((source) => async () => {
    const program = executable(join(source.home, scriptName));
    const all = [...args, '-Awarnings', '-Cstrip=debuginfo', '-o', program];
    const { outcome, stderr } = await runCompiler(tool, all, source.home, source.limits.signal);
    if (/^error: linker `.*` not found/m.test(stderr)) {
      throw missing('the linker that Rust uses', 'https://www.rust-lang.org/tools/install');
    }
    return outcome === 'succeeded' ? runBuilt(program, [], source) : notCompiled(stderr);
  });
}
