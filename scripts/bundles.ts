import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { crc32 } from 'node:zlib';
import { GRAMMARS, LANGUAGES } from '../src/formats/code/languages';
import type { Card } from '../src/formats/library/types';
import { builtInLibrary } from '../src/library/load';
import { packLibrary } from '../src/library/packed';
import { buildPages } from './page-bundles';

export const root = resolve(__dirname, '..');
const dist = join(root, 'dist');

const QUICKJS = '@jitl/quickjs-ng-wasmfile-release-sync';

const assets = [
  'sql.js/dist/sql-wasm.wasm',
  `${QUICKJS}/dist/emscripten-module.wasm`,
  '@vscode/tree-sitter-wasm/wasm/tree-sitter.js',
  '@vscode/tree-sitter-wasm/wasm/tree-sitter.wasm',
  ...GRAMMARS.map((name) => LANGUAGES[name].grammar.wasm),
];

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  sourcemap: 'linked',
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

/** `import('./name.entry')` loads the separate bundle `dist/name.js` when it is first needed. */
const lazyEntries: Plugin = {
  name: 'lazy-entries',
  setup(builder) {
    builder.onResolve({ filter: /\.entry$/ }, ({ path, kind }) =>
      kind === 'dynamic-import'
        ? { path: `./${basename(path, '.entry')}.js`, external: true }
        : null,
    );
  },
};

/** esbuild would copy the whole API, a getter at a time, for each file that imports it. */
const vscodeOnce: Plugin = {
  name: 'vscode-once',
  setup(builder) {
    const namespace = 'vscode-once';
    builder.onResolve({ filter: /^vscode$/ }, ({ path, namespace: from }) =>
      from === namespace ? { path, external: true } : { path, namespace },
    );
    builder.onLoad({ filter: /^/, namespace }, () => ({ contents: "export * from 'vscode';" }));
  },
};

/** zod's messages in fifty other languages would be half of every bundle that uses it. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup(builder) {
    builder.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

/** gray-matter is always given another YAML engine, so its own would only be loaded for nothing. */
const withoutJsYaml: Plugin = {
  name: 'without-js-yaml',
  setup(builder) {
    builder.onLoad({ filter: /js-yaml.index\.js$/ }, () => ({
      contents: 'exports.safeLoad = exports.safeDump = () => { throw new Error("No js-yaml"); };',
    }));
  },
};

/** Builds `dist/` afresh, and returns the files that went into it, relative to the root. */
export async function buildAll(): Promise<string[]> {
  rmSync(dist, { recursive: true, force: true });
  const [host, pages] = await Promise.all([buildHost(), buildPages(root, shared)]);
  return [...host, ...pages.flatMap(bundledFiles)];
}

/** Builds everything that runs in Node: the extension, the command line and each `*.entry.ts`. */
export async function buildHost(): Promise<string[]> {
  const sources = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' });
  const entryPoints = sources
    .filter((path) => /(^extension|^agent.cli|\.entry)\.ts$/.test(path))
    .map((path) => ({ in: join('src', path), out: basename(path).replace(/\..*/, '') }));
  const { metafile } = await build({
    ...shared,
    entryPoints,
    outdir: dist,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    mainFields: ['module', 'main'],
    supported: { 'dynamic-import': false },
    // The extension host logs an error when this global is read, as zod would.
    define: { navigator: 'undefined' },
    alias: {
      // yaml's ES modules load in half the time of its build for Node.
      yaml: './node_modules/yaml/browser/index.js',
      // The ES module needs `import.meta`, which a CommonJS bundle lacks.
      [`${QUICKJS}/emscripten-module`]: `./node_modules/${QUICKJS}/dist/emscripten-module.cjs`,
    },
    plugins: [lazyEntries, vscodeOnce, englishOnly, withoutJsYaml],
  });
  mkdirSync(join(dist, 'assets'), { recursive: true });
  for (const asset of assets) {
    copyFileSync(join(root, 'node_modules', asset), join(dist, 'assets', basename(asset)));
  }
  writeFileSync(join(dist, 'assets', 'library.jsonl'), compileLibrary());
  writeFileSync(join(dist, 'assets', 'build.txt'), buildId());
  chmodSync(join(dist, 'cli.js'), 0o755);
  return [...bundledFiles(metafile), ...assets.map((asset) => `node_modules/${asset}`)];
}

/** Tells a start whether its stored figures came from this code and library. */
function buildId(): string {
  const files = ['service.js', 'assets/library.jsonl'];
  return files.map((file) => crc32(readFileSync(join(dist, file)))).join();
}

/** The library is read here once, since parsing its markdown would slow every start. */
function compileLibrary(): string {
  const { entries, problems } = builtInLibrary();
  const [problem] = problems;
  if (problem) throw new Error(`${problem.file}:${problem.line}: ${problem.message}`);
  return packLibrary(
    entries.map((entry) => ({
      ...entry,
      item: entry.item.kind === 'card' ? withoutSamples(entry.item) : entry.item,
      file: relative(root, entry.file).replaceAll(sep, '/'),
    })),
  );
}

/** A trigger's samples and a break's proof are for the library's tests, which read the markdown. */
export function withoutSamples(card: Card): Card {
  const triggers = card.triggers.map((trigger) => ({
    ...trigger,
    matches: [],
    misses: [],
    ...('breaks' in trigger && {
      breaks: trigger.breaks?.map((edit) => ({ ...edit, proof: undefined })),
    }),
  }));
  return { ...card, triggers };
}

function bundledFiles({ outputs }: Metafile): string[] {
  return Object.values(outputs)
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, input]) => input.bytesInOutput > 0)
    .map(([path]) => path);
}
