import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildAll, root } from './bundles';
import { withoutRelativeLinks } from './listing';
import { thirdPartyNotices } from './notices';

interface Manifest {
  name: string;
  version: string;
  repository?: unknown;
}

/** Builds the extension, writes its VSIX into a folder and returns the file's path. */
export async function packageExtension(folder: string): Promise<string> {
  writeFileSync(join(root, 'THIRD-PARTY-NOTICES.md'), thirdPartyNotices(await buildAll()));
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Manifest;
  const packagePath = join(folder, `${manifest.name}-${manifest.version}.vsix`);

  // vsce refuses a .vscodeignore beside the "files" list that npm needs, so it is given a copy.
  const stage = mkdtempSync(join(tmpdir(), 'etude-vsix-'));
  try {
    const files = await listFiles({ cwd: root, packageManager: PackageManager.None });
    for (const file of [...files, '.vscodeignore']) cpSync(join(root, file), join(stage, file));
    const shipped = {
      ...manifest,
      files: undefined,
      scripts: undefined,
      devDependencies: undefined,
    };
    writeFileSync(join(stage, 'package.json'), JSON.stringify(shipped, null, 2));
    for (const page of manifest.repository === undefined ? ['README.md', 'CHANGELOG.md'] : []) {
      const text = readFileSync(join(root, page), 'utf8');
      writeFileSync(join(stage, page), withoutRelativeLinks(text));
    }
    await createVSIX({
      cwd: stage,
      packagePath,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: manifest.repository !== undefined,
    });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
  return packagePath;
}
