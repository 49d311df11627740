import { isDisabledAt, switched } from '..';
import { isInside } from '../inside';
import { dropping, type Eraser } from './eraser';

/** A choice that is still in force stays, or Etude would record the project again. */
export const folderChoices: Eraser = {
  records: (held) => held.events(switched).map(({ subject }) => ({ folder: subject })),
  plan({ held, owns }, context) {
    const events = held.events(switched);
    const disabled = events
      .map(({ subject }) => subject)
      .filter((folder) => isDisabledAt(context, folder));
    const spent = events.filter(
      ({ subject }) => owns({ folder: subject }) && !disabled.some((off) => isInside(off, subject)),
    );
    return { event: dropping(spent) };
  },
};
