import { setTimeout as pause } from 'node:timers/promises';
import { requestPage, waitingPages, withdrawPage, type WantedPage } from '../../core/agents/pages';
import { requireItem } from '../../core/cards/library';
import { requireActiveLesson } from '../../core/lessons/records';
import { UserError } from '../../calls/errors';
import type { Host } from '../host';

const PATIENCE = 4000;
const STEP = 100;

/** Asks the open windows for a page, and waits until one of them has taken the request. */
export async function openPage(host: Host, wanted: WantedPage) {
  const id = await host.write((context) => {
    if (wanted.page === 'card') requireItem(context, 'card', wanted.card ?? '');
    if (wanted.page === 'lesson') requireActiveLesson(context);
    return requestPage(context, wanted);
  });
  for (let waited = 0; waited < PATIENCE; waited += STEP) {
    await pause(STEP);
    host.store.catchUp();
    if (!host.read(waitingPages).some((request) => request.id === id)) break;
  }
  if (await host.write((context) => withdrawPage(context, id))) {
    throw new UserError('No editor window took the request. Ask the user to open the editor.');
  }
  return { opened: wanted.page };
}
