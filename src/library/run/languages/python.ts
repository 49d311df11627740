import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type { ExerciseFile } from '../../../formats/library/types';
import { runProcess, type Limits } from '../process';
import { endMark, scriptName, withDatabaseFor, type ExerciseRunner } from '../runner';
import { inScratch } from '../scratch';
import type { Tool } from '../tools';

/**
 * Options that make Python run a script whose bare `assert a == b` says what the two sides were.
 * The script keeps its own lines and the globals of `__main__`. It has reached its end also when
 * it exits by itself, as `unittest.main()` does, with none of the user's code under way.
 */
const explainAsserts = [
  '-c',
  `def _run():
    import ast, os, sys, traceback
    path = sys.argv[0] = sys.argv.pop()
    with open(path, encoding="utf-8") as file:
        tree = ast.parse(file.read(), path)
    for node in ast.walk(tree):
        if not isinstance(node, ast.Assert) or node.msg or not isinstance(node.test, ast.Compare):
            continue
        test = node.test
        if len(test.ops) == 1 and isinstance(test.ops[0], (ast.Eq, ast.Is)):
            test.left = ast.NamedExpr(ast.Name("_actual", ast.Store()), test.left)
            test.comparators = [ast.NamedExpr(ast.Name("_expected", ast.Store()), test.comparators[0])]
            node.msg = ast.parse("f'expected {_expected!r}, got {_actual!r}'", mode="eval").body
    globals()["__file__"] = path
    work = os.getcwd() + os.sep
    try:
        exec(compile(ast.fix_missing_locations(tree), path, "exec"), globals())
    except SystemExit as stop:
        frames = traceback.extract_tb(stop.__traceback__)
        if stop.code or any(os.path.abspath(each.filename).startswith(work) for each in frames[1:] if each.filename[0] != "<"):
            raise
    os.write(2, b"${endMark}")
_run()`,
];

interface PythonOptions extends Limits, Tool {
  packages?: string;
  flags?: string[];
}

export const python: ExerciseRunner = {
  async claims(snippets, bench) {
    const { program } = await bench.findTool('python');
    const packages = await bench.packages('pip');
    return snippets.map(({ script, limits }) => {
      const run = (env: NodeJS.ProcessEnv) =>
        runPython(script, [], { ...limits, program, env, packages });
      return () => withDatabaseFor(script, bench, run);
    });
  },
  async checks(checks, files, options) {
    const tool = await options.findTool('python', options.signal);
    const explaining = { ...options, ...tool, flags: explainAsserts };
    return checks.map((check) => () => runPython(check.script, files, explaining));
  },
};

function runPython(code: string, files: ExerciseFile[], options: PythonOptions) {
  const { program, packages, flags = [] } = options;
  return inScratch(files, async ({ outer, work }) => {
    const script = join(outer, `${scriptName}.py`);
    await writeFile(script, code);
    const env = {
      PYTHONPATH: [work, packages].filter(Boolean).join(delimiter),
      TMPDIR: outer,
      PYTHONUTF8: '1',
      PYTHONUNBUFFERED: '1',
      PYTHONDONTWRITEBYTECODE: '1',
      ...options.env,
    };
    return runProcess({ program, args: [...flags, script], cwd: work, env }, options);
  });
}
