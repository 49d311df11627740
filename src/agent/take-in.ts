import type { Call } from '../service/api';
import { warn } from './output';

/** Takes in the mirror's changes and the hook's notes. A note that cannot be taken waits. */
export async function takeIn(call: Call): Promise<void> {
  await call('mirror.sync');
  await call('agents.takeSpool').catch(warn);
}
