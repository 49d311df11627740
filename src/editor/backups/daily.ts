import { isCancellation, messageOf } from '../../calls/errors';
import { counted } from '../../formats/words/counted';
import type { Shell } from '../shell/shell';

/** So that the backup slows neither a window's start nor the change that prompts it. */
const DELAY_MILLISECONDS = 30_000;

/** Asks for the day's backup a little after each change, and says what failed or was left out. */
export function backUpDaily(shell: Shell): void {
  let timer: NodeJS.Timeout | undefined;
  let trouble: { label: string; tooltip: string } | undefined;

  async function attempt(): Promise<void> {
    const before = trouble?.tooltip;
    try {
      const isNew = (await shell.call('backups.daily')) !== null;
      if (isNew || trouble) trouble = leftOutOf(await shell.call('backups.leftOut'));
    } catch (error) {
      const label = 'The daily backup failed';
      if (!isCancellation(error)) trouble = { label, tooltip: messageOf(error) };
    }
    timer = undefined;
    if (trouble?.tooltip === before) return;
    if (trouble) shell.log.warn(trouble.tooltip);
    shell.offers.refresh();
  }

  shell.own({ dispose: () => clearTimeout(timer) });
  shell.subscribe(() => {
    timer ??= setTimeout(() => shell.background(attempt), DELAY_MILLISECONDS);
  });
  shell.offers.add(1, () => {
    if (!trouble) return [];
    const look = { icon: 'warning', color: 'list.warningForeground' };
    return [{ id: 'backup', ...trouble, command: ['etude.showLog'], ...look }];
  });
}

function leftOutOf(files: string[]) {
  if (files.length === 0) return undefined;
  const label = `Backups leave out ${counted(files.length, 'file')}`;
  return { label, tooltip: files.map((file) => `Left out ${file}`).join('\n') };
}
