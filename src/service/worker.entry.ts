import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { toFailure } from '../calls/errors';
import type { UntypedCall } from './api';
import type { ServiceOptions } from './host';
import type { Service } from './service';
import type { FromWorker, ToWorker } from './worker-messages';

interface Opened {
  service: Service;
  /** Settles once the folder's changes have been taken in. */
  synced: Promise<void>;
}

/** How long the folder's scan waits for a further question, and how often. */
const GRACE = { milliseconds: 20, times: 25 };

// The editor's service runs here, so that no query, import or checkpoint blocks typing.
const options = workerData as ServiceOptions;
const running = new Map<number, { controller: AbortController; done: Promise<void> }>();
let opening: Promise<Opened> | undefined;
let turn: Promise<void> = Promise.resolve();
let answered = 0;
let answering = 0;
let hasScanFailed = false;

parentPort?.on('message', (message: ToWorker) => {
  switch (message.type) {
    case 'call': {
      const controller = new AbortController();
      const done = answer(message, controller.signal).finally(() => running.delete(message.id));
      running.set(message.id, { controller, done });
      return;
    }
    case 'cancel':
      return running.get(message.id)?.controller.abort();
    case 'configure':
      Object.assign(options, message.environment);
      return void opening?.then(({ service }) => service.configure(message.environment), ignore);
    case 'close':
      return void close();
  }
});

/** A store that failed to open is tried again by the next call, once the cause may be gone. */
function opened(): Promise<Opened> {
  if (opening) return opening;
  opening = open();
  opening.then(({ synced }) => synced).catch(() => (opening = undefined));
  return opening;
}

async function open(): Promise<Opened> {
  const { openService } = await import('./service.entry');
  const service = await openService(options);
  service.onChange(() => send({ type: 'changed' }));
  const answersEarly = !hasScanFailed && service.isIndexed();
  const synced = (async () => {
    if (answersEarly) await lull();
    await service.call('mirror.sync');
  })();
  synced.catch(() => {
    service.close();
    hasScanFailed = true;
    // The views ask again, and are given the failure in place of what may be outdated.
    if (answersEarly) send({ type: 'changed' });
  });
  if (!answersEarly) await synced;
  return { service, synced };
}

/** The views are drawn from the store first, and again if the scan then finds a change. */
async function lull(): Promise<void> {
  for (let round = 0; round < GRACE.times; round++) {
    const before = answered;
    await sleep(GRACE.milliseconds);
    if (answered === before && answering === 0) return;
  }
}

async function answer({ id, name, input }: ToWorker & { type: 'call' }, signal: AbortSignal) {
  const onProgress = (value: unknown) => send({ type: 'progress', id, value });
  try {
    const { service, synced } = await opened();
    if (!service.onlyReads(name)) await synced;
    // A round of the event loop each, so that a call that waits on git goes on between the others.
    await (turn = turn.then(() => nextTurn()));
    answering++;
    const call = (service.call as UntypedCall)(name, input, { signal, onProgress });
    send({ type: 'result', id, value: await call.finally(() => answering--) });
  } catch (error) {
    send({ type: 'failure', id, failure: toFailure(error) });
  }
  answered++;
}

async function close(): Promise<void> {
  for (const { controller } of running.values()) controller.abort();
  await Promise.all([...running.values()].map(({ done }) => done));
  await opening
    ?.then(async ({ service, synced }) => {
      await synced;
      await service.save();
      service.close();
    })
    .catch(ignore);
  parentPort?.close();
}

function send(message: FromWorker): void {
  parentPort?.postMessage(message);
}

/** The call that opened the store has reported its failure. */
function ignore(): void {}
