import { existsSync } from 'node:fs';
import { exportBackup } from '../../core/setup/imports/devcoach';
import { codeOf, UserError } from '../../calls/errors';
import { counted } from '../../formats/words/counted';
import { causeOf } from '../../mirror/disk';
import type { Host } from '../host';
import { contentOf, writeZip, type Archive } from '../backups/zip';

export async function exportDevcoach(host: Host, file: string, ifExists: 'fail' | 'replace') {
  if (ifExists === 'fail' && existsSync(file)) {
    throw new UserError(`${file} exists. Choose another name, or pass --force to replace it.`);
  }
  const { texts, others, cards, topics } = host.read(exportBackup);
  const files: Archive = new Map();
  for (const { name, base64 } of others) files.set(name, Buffer.from(base64, 'base64'));
  for (const [name, text] of Object.entries(texts)) files.set(name, Buffer.from(text));
  const contents = [...files].map(([name, bytes]) => ({ name, ...contentOf(bytes) }));
  try {
    await writeZip(file, contents);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'its folder does not exist' : causeOf(error);
    throw new UserError(`${file} was not written: ${cause}.`);
  }
  const summary = `Exported ${counted(cards, 'card')} and ${counted(topics, 'topic')} to ${file}.`;
  return { file, cards, topics, summary };
}
