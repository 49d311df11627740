import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Every test file gets its own home, so that no default path reaches the real one.
// Only the native call expands a short Windows name, such as RUNNER~1, as git and the store do.
const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'etude-home-')));
process.env.HOME = home;
process.env.USERPROFILE = home;
for (const name of ['ETUDE_STORE', 'ETUDE_LEARNING_DIR', 'CLAUDE_CONFIG_DIR']) {
  delete process.env[name];
}

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
