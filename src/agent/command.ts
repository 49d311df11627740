import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { UserError } from '../calls/errors';
import type { Call } from '../service/api';
import { printable, warn } from './output';
import { serviceOptionsFrom, takeIn, type CommonFlags } from './opening';
import { warningsOf, type Sources } from './warnings';

/** What a command prints: `json` with `--json`, and otherwise `text`. */
export interface Output {
  json: unknown;
  text: string;
  /** The files that it comes from. Their problems are reported, since it may lack their part. */
  sources?: Sources;
}

/** Commander's command, with an action that runs against the service. */
export class EtudeCommand extends Command {
  override createCommand(name?: string): EtudeCommand {
    return new EtudeCommand(name);
  }

  /** `run` gets the command's arguments and then its own flags, once the store is up to date. */
  serviceAction<Values extends unknown[]>(run: (call: Call, ...values: Values) => Promise<Output>) {
    return this.action(async (...values) => {
      const flags = this.optsWithGlobals<CommonFlags>();
      const { openService } = await import('../service/service.entry');
      const service = await openService(serviceOptionsFrom(flags));
      try {
        await takeIn(service.call);
        const { json, text, sources } = await run(service.call, ...(values as Values));
        console.log(flags.json ? JSON.stringify(json, null, 2) : printable(text));
        for (const warning of await warningsOf(service.call, sources)) warn(warning);
        await service.call('backups.daily').catch(warn);
        await service.save();
      } finally {
        service.close();
      }
    });
  }
}

export const FORCE = ['--force', 'replace the file if it exists'] as const;

/** Where an export may be written. A file that is already there is replaced only with `--force`. */
export function exportPath(file: string, { force }: { force?: boolean }): string {
  if (!force && statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new UserError(`${file} exists. Choose another name, or pass --force to replace it.`);
  }
  return resolve(file);
}
