import { readdir, readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { UserError } from '../../../calls/errors';
import { hoist, placeSources, runBuilt, runCompiler, type Source } from '../compiled';
import { notCompiled } from '../process';
import { endMark, type ExerciseRunner, type Run } from '../runner';
import { withoutFolder, writeFiles } from '../scratch';
import type { Tool } from '../tools';

const imports = /^import .*;/gm;

/** Starting the compiler is most of its cost, so one process compiles each folder that it is given. */
const builder = `import java.nio.file.*;
import java.util.*;
class Build {
  public static void main(String[] all) throws Exception {
    for (String home : Arrays.copyOfRange(all, 1, all.length)) {
      var args = new ArrayList<>(List.of("-g", "-parameters", "-proc:none", "-encoding", "UTF-8", "-cp", all[0], "-d", home));
      Files.walk(Path.of(home)).map(Path::toString).filter(name -> name.endsWith(".java")).forEach(args::add);
      var errors = new java.io.StringWriter();
      var out = new java.io.PrintWriter(errors);
      int status = java.util.spi.ToolProvider.findFirst("javac").get().run(out, out, args.toArray(new String[0]));
      Files.writeString(Path.of(home + ".errors"), status == 0 ? "" : errors.toString());
    }
  }
}`;

const flags = [
  ...['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Duser.language=en'],
  ...['file', 'stdout', 'stderr'].map((name) => `-D${name}.encoding=UTF-8`),
];

export const java: ExerciseRunner = {
  async claims(snippets, bench, folder) {
    const sources = snippets.map(({ script, limits }) => {
      const [imported, code] = hoist(script, imports);
      const body = /\bvoid main\(/.test(code) ? code : `void main() throws Exception {\n${code}\n}`;
      return { files: [{ name: 'Main.java', text: `${imported}\n${body}` }], limits };
    });
    const needsJars = snippets.some(({ script }) =>
      /^import (static )?(org|com|jakarta|tools)\./m.test(script),
    );
    const jars = needsJars ? await jarsIn(await bench.packages('maven')) : [];
    return build(await bench.findTool('java'), sources, { main: 'Main', folder, jars });
  },
  async checks(checks, files, options) {
    const { findTool, folder, signal } = options;
    const sources = checks.map(({ script }) => {
      const [imported, body] = hoist(script, imports);
      const text = `import java.util.*;\n${imported}
class EtudeCheck {
static void check() throws Throwable {\n${body}\n}
public static void main(String[] args) throws Throwable { var err = System.err; check(); err.print("${endMark}"); err.flush(); }
}`;
      return { files: [...files, { name: 'EtudeCheck.java', text }], limits: options };
    });
    return build(await findTool('java', signal), sources, { main: 'EtudeCheck', folder, signal });
  },
};

async function jarsIn(folder: string): Promise<string[]> {
  return (await readdir(folder))
    .filter((name) => name.endsWith('.jar'))
    .map((name) => join(folder, name));
}

interface BuildOptions {
  main: string;
  folder: string;
  jars?: string[];
  signal?: AbortSignal;
}

async function build(
  tool: Tool,
  sources: Source[],
  { main, folder, jars = [], signal }: BuildOptions,
): Promise<Run[]> {
  const placed = await placeSources(folder, sources);
  await writeFiles(folder, [{ name: 'Build.java', text: builder }]);
  const homes = placed.map(({ home }) => home);
  const args = [...flags, 'Build.java', [folder, ...jars].join(delimiter), ...homes];
  const { outcome, stderr } = await runCompiler(tool, args, folder, signal);
  if (outcome !== 'succeeded') throw new UserError(`Java could not check the files: ${stderr}`);
  return placed.map((source) => async () => {
    const errors = await readFile(`${source.home}.errors`, 'utf8');
    if (errors) return notCompiled(withoutFolder(errors, source.home));
    const classPath = [source.home, ...jars].join(delimiter);
    return runBuilt(tool.program, [...flags, '-ea', '-cp', classPath, main], source);
  });
}
