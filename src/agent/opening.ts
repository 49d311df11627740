import { expandHome, learningFolderFrom } from '../disk/locations';
import type { Call } from '../service/api';
import type { ServiceOptions } from '../service/host';
import { readSharedConfig } from '../disk/shared-config';
import { warn } from './output';

/** The flags that every command takes. */
export interface CommonFlags {
  store?: string;
  learningDir?: string;
  json?: boolean;
}

/** A flag beats the environment, which beats what the editor last wrote. */
export function serviceOptionsFrom(flags: CommonFlags): ServiceOptions {
  const config = readSharedConfig();
  return {
    storeRoot: expandHome(flags.store || process.env.ETUDE_STORE || config.store),
    learningFolder: learningFolderFrom(flags.learningDir, config.learningFolder),
    settings: config.settings,
    trustedFolders: [],
  };
}

/** Takes in outside edits and the hook's notes. A note that cannot be taken waits for next time. */
export async function takeIn(call: Call): Promise<void> {
  await call('mirror.sync');
  await call('agents.takeSpool').catch(warn);
}
