import { counted } from '../../formats/words/counted';
import type { Call } from '../../service/api';
import type { EtudeCommand } from '../command';
import { table } from '../output';

export function registerBackups(program: EtudeCommand): void {
  program
    .command('backup <file>')
    .description('write everything that you have to one zip')
    .serviceAction(async (call, file: string) => {
      const backup = await call('backups.create', { file });
      const summary = `Backed up ${counted(backup.files, 'file')} to ${backup.file}`;
      const leftOut = backup.skipped.map((problem) => `Left out ${problem}`);
      return { json: backup, text: [summary, ...leftOut].join('\n') };
    });

  program
    .command('restore <file>')
    .description("bring back a backup's files; nothing is deleted")
    .option('--dry-run', 'show what would change, and change nothing')
    .serviceAction(restore);

  program
    .command('backups')
    .description('list the automatic backups')
    .serviceAction(async (call) => {
      const backups = await call('backups.list');
      const rows = backups.map(({ day, occasion, file }) => [day, occasion, file]);
      const text = table(['Day', 'Kind', 'File'], rows, 'There is no automatic backup yet.');
      return { json: backups, text };
    });
}

async function restore(call: Call, file: string, { dryRun = false }: { dryRun?: boolean }) {
  const result = await call(dryRun ? 'backups.preview' : 'backups.restore', { file });
  const json = { replaced: null as string | null, ...result, dryRun };
  const { added, changed, kept, replaced } = json;
  const counts = `${added.length} added, ${changed.length} changed, ${kept.length} kept`;
  const lines = [
    ...added.map((path) => `added    ${path}`),
    ...changed.map((path) => `changed  ${path}`),
    dryRun ? `A restore would leave ${counts}. Nothing was written.` : `Restored: ${counts}.`,
    ...(replaced ? [`The changed files, as they were, are in ${replaced}`] : []),
  ];
  return { json, text: lines.join('\n') };
}
