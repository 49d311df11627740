import { isDeepStrictEqual } from 'node:util';
import type { Call } from '../../service/api';
import type { ServiceOptions } from '../../service/host';
import type { Service } from '../../service/service';
import { warn } from '../output';
import { serviceOptionsFrom, takeIn, type CommonFlags } from '../opening';

/** Gives the service, up to date with the mirror, the spool and the editor's settings. */
export type Connect = () => Promise<Call>;

/** The server outlives changes of settings, and even of the learning folder. */
export function connectToService(flags: CommonFlags): Connect {
  let open: { service: Service; options: ServiceOptions } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function refresh(): Promise<Call> {
    const options = serviceOptionsFrom(flags);
    const { storeRoot, learningFolder } = open?.options ?? {};
    if (!open || storeRoot !== options.storeRoot || learningFolder !== options.learningFolder) {
      const { openService } = await import('../../service/service.entry');
      const service = await openService(options);
      open?.service.close();
      open = { service, options };
    } else if (!isDeepStrictEqual(open.options, options)) {
      open.service.configure(options);
      open.options = options;
    }
    const { call } = open.service;
    await takeIn(call);
    await call('backups.daily').catch(warn);
    return call;
  }

  return () => {
    const ready = queue.then(refresh);
    queue = ready.catch(() => undefined);
    return ready;
  };
}
