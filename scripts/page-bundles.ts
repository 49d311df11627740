import { build, type BuildOptions, type Metafile } from 'esbuild';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Builds `webview/<page>/main.tsx` into `dist/pages/<page>.js` and `.css`, and lists its chunks. */
export async function buildPages(root: string, shared: BuildOptions): Promise<Metafile> {
  const outdir = join(root, 'dist', 'pages');
  const entryPoints = readdirSync(join(root, 'webview'))
    .map((page) => ({ in: join(root, 'webview', page, 'main.tsx'), out: page }))
    .filter((entry) => existsSync(entry.in));
  const { metafile } = await build({
    ...shared,
    entryPoints,
    outdir,
    metafile: true,
    platform: 'browser',
    target: 'es2022',
    format: 'esm',
    splitting: true,
    tsconfig: 'webview/tsconfig.json',
    loader: { '.ttf': 'file' },
  });
  const imports = Object.entries(metafile.outputs)
    .filter(([path, { entryPoint }]) => entryPoint && path.endsWith('.js'))
    .map(([path, output]) => [
      basename(path, '.js'),
      output.imports.map((each) => basename(each.path)),
    ]);
  writeFileSync(join(outdir, 'imports.json'), JSON.stringify(Object.fromEntries(imports)));
  return metafile;
}
