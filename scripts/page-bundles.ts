import { build, transform, type BuildOptions, type Metafile } from 'esbuild';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * Builds `webview/<page>/main.tsx` into `dist/pages/<page>.js` and `.css`.
 * `scripts.json` lists the scripts that each page runs, shared ones included, in order.
 */
export async function buildPages(root: string, shared: BuildOptions): Promise<Metafile> {
  const outdir = join(root, 'dist', 'pages');
  const entryPoints = readdirSync(join(root, 'webview'))
    .map((page) => ({ in: join(root, 'webview', page, 'main.tsx'), out: page }))
    .filter((entry) => existsSync(entry.in));
  const { metafile, outputFiles } = await build({
    ...shared,
    entryPoints,
    outdir,
    write: false,
    metafile: true,
    sourcemap: false,
    platform: 'browser',
    target: 'es2022',
    format: 'esm',
    splitting: true,
    tsconfig: 'webview/tsconfig.json',
    loader: { '.svg': 'text' },
    alias: {
      entities: './webview/shared/stand-ins/entities.ts',
      'linkify-it': './webview/shared/stand-ins/linkify-it.ts',
    },
  });
  mkdirSync(outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    writeFileSync(path, path.endsWith('.js') ? await asScript(basename(path), text) : text);
  }
  const scripts = entryPoints.map(({ out }) => [out, scriptsOf(metafile, `dist/pages/${out}.js`)]);
  writeFileSync(join(outdir, 'scripts.json'), JSON.stringify(Object.fromEntries(scripts)));
  return metafile;
}

/**
 * esbuild splits only modules, and a module cannot import one that is written into the HTML. So
 * each becomes a plain script that leaves its exports in `chunks` for the scripts after it.
 */
async function asScript(name: string, module: string): Promise<string> {
  const { code } = await transform(module, { format: 'cjs', target: 'es2022', minify: true });
  if (/<\/?script[\s/>]/i.test(code)) throw new Error(`${name} has a script tag in its code.`);
  return `'use strict';self.chunks??={};(function(require,module){${code}})(name=>chunks[name].exports,chunks['./${name}']={});`;
}

/** An output and all that it imports, each after its own imports. */
function scriptsOf(metafile: Metafile, output: string): string[] {
  const imports = metafile.outputs[output]?.imports ?? [];
  const before = imports.flatMap(({ path }) => scriptsOf(metafile, path));
  return [...new Set([...before, basename(output)])];
}
