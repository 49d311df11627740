import { posix } from 'node:path';
import type TypeScript from 'typescript';
import type { ExerciseFile } from '../../formats/library/types';

export interface Compiled {
  /** Each reads `TS2322: Type …`, with its place below. */
  errors: string[];
  /** The same files as JavaScript. Empty when there are errors. */
  files: ExerciseFile[];
}

const extension = /\.(m?)ts$/;

/**
 * The compiler keeps its parsed `lib` files, which are nearly all of the cost of a small program.
 * It sees no other file on disk, except in the `node_modules` of `packages`.
 */
export function createCompiler(
  ts: typeof TypeScript,
  packages?: string,
): (files: ExerciseFile[]) => Compiled {
  const folder = `${packages ?? ''}/exercise/`;
  const isPackaged = (path: string) => !!packages && path.startsWith(`${packages}/node_modules/`);
  const options: TypeScript.CompilerOptions = {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    lib: ['lib.esnext.d.ts', 'lib.dom.d.ts', 'lib.dom.iterable.d.ts'],
    types: packages ? ['node'] : [],
    skipLibCheck: true,
    libReplacement: false,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    moduleDetection: ts.ModuleDetectionKind.Force,
    allowImportingTsExtensions: true,
    newLine: ts.NewLineKind.LineFeed,
  };
  const disk = ts.createCompilerHost(options);
  const libraries = new Map<string, TypeScript.SourceFile | undefined>();

  return (files) => {
    const texts = new Map(files.map(({ name, text }) => [folder + name, text]));
    const emitted: ExerciseFile[] = [];
    const roots = [...texts.keys()].filter((path) => extension.test(path));
    const program = ts.createProgram(roots, options, {
      ...disk,
      getCurrentDirectory: () => folder,
      directoryExists: undefined,
      realpath: undefined,
      fileExists: (path) => texts.has(path) || (isPackaged(path) && disk.fileExists(path)),
      readFile: (path) => (isPackaged(path) ? disk.readFile(path) : texts.get(path)),
      getSourceFile(path, version) {
        const text = texts.get(path);
        if (text !== undefined) return ts.createSourceFile(path, text, version);
        if (!libraries.has(path)) libraries.set(path, disk.getSourceFile(path, version));
        return libraries.get(path);
      },
      writeFile(path, text) {
        emitted.push({ name: path.slice(folder.length), text: linkImports(path, text, roots) });
      },
    });
    const sources = roots.flatMap((path) => program.getSourceFile(path) ?? []);
    const syntax = sources.flatMap((source) => program.getSyntacticDiagnostics(source));
    const diagnostics = syntax.length
      ? syntax
      : sources.flatMap((source) => program.getSemanticDiagnostics(source));
    if (diagnostics.length) {
      return { errors: diagnostics.map((each) => describe(ts, each, folder)), files: [] };
    }
    program.emit();
    return {
      errors: [],
      files: [...files.filter(({ name }) => !extension.test(name)), ...emitted],
    };
  };
}

/** TypeScript accepts `./sum`, `./sum.ts` and a folder, and Node only the emitted file's full name. */
function linkImports(path: string, text: string, sources: string[]): string {
  const specifiers = /(?<=\b(?:from |import |import\()['"])\.\.?\/[^'"]+/g;
  return text.replace(specifiers, (specifier) => {
    const name = [specifier, `${specifier}.ts`, `${specifier}/index.ts`].find((candidate) =>
      sources.includes(posix.join(posix.dirname(path), candidate)),
    );
    return name?.replace(extension, '.$1js') ?? specifier;
  });
}

function describe(
  ts: typeof TypeScript,
  diagnostic: TypeScript.Diagnostic,
  folder: string,
): string {
  const { code, file, start, messageText } = diagnostic;
  const message = `TS${code}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  if (!file || start === undefined) return message;
  const { line } = file.getLineAndCharacterOfPosition(start);
  const lines = file.text.split('\n');
  const place = `${file.fileName.slice(folder.length)}:${line + 1}`;
  const unusedExpectError = 2578;
  if (code === unusedExpectError) {
    return `${message}\n  This should be a type error, and is not: ${lines[line + 1]?.trim()}`;
  }
  return `${message}\n  ${place}: ${lines[line]?.trim()}`;
}
