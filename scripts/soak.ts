import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildMirrorWriter, killMirrorWriters } from '../test/unit/mirror/writers';
import { buildWriter, killWriters } from '../test/unit/store/writers';
import { buildHost } from './bundles';
import { runScript } from './programs';

const trials = { 'the store': killWriters, 'the mirror': killMirrorWriters };

/** `npm run soak -- [kills]` kills writing processes at random, and fails if a write was lost. */
async function soak(kills: number): Promise<void> {
  if (!Number.isInteger(kills) || kills < 1) throw new Error('Usage: npm run soak -- [kills]');
  await buildHost();
  buildWriter();
  buildMirrorWriter();
  for (const [name, trial] of Object.entries(trials)) {
    const directory = mkdtempSync(join(tmpdir(), 'etude-soak-'));
    const { acknowledged, lost, repeated, failures } = await trial(directory, kills);
    console.log(
      `Writing to ${name}: ${kills} kills, ${acknowledged} acknowledged writes, ` +
        `${lost.length} lost, ${repeated} repeated, ${failures.length} other failures.`,
    );
    if (lost.length + repeated + failures.length > 0) {
      throw new Error([...lost, ...failures, `The files are kept in ${directory}.`].join('\n'));
    }
    rmSync(directory, { recursive: true });
  }
}

runScript(() => soak(Number(process.argv[2] ?? 1000)));
