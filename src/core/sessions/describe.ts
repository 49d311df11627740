import type { SessionRecord } from '../../formats/sessions';
import { isOpenAt, lastSeen, slicesOf, trackedOf, type Filed, type Ledger } from './progress';
import { dayOf, minutesOf, type Slice } from './slices';
import { sessionKey } from './tracking';

/** Times are `YYYY-MM-DDTHH:MM` on the clock of the place where the session took place. */
export interface Session {
  key: string;
  id: string;
  topic: string;
  /** The title of the lesson that it was for. */
  lesson?: string;
  day: string;
  start: string;
  end: string | null;
  /** The last activity or sign: the likely end of a session that a hook closed much later. */
  lastActive: string;
  minutes: number;
  open: boolean;
  validated: boolean;
  endedBy: string | null;
  /** The kinds of its activities, each once. */
  kinds: string[];
  /** False for another tool's session, whose lines do not say where it took place. */
  hasOffset: boolean;
  files: string[];
  outputs: string[];
  note?: string;
}

export interface TimedSession {
  session: Session;
  record: SessionRecord;
  slices: Slice[];
}

export function describe(
  ledger: Ledger,
  filed: Filed,
  records: readonly SessionRecord[],
): TimedSession {
  const { topic, record } = filed;
  const slices = slicesOf(ledger, filed);
  const open = isOpenAt(ledger, filed, records, ledger.now);
  const lastActive = lastSeen(ledger, filed).moment.at;
  const session: Session = {
    key: sessionKey(topic, record.id),
    id: record.id,
    topic,
    lesson: record.lesson,
    day: dayOf(ledger, record),
    start: record.start.at,
    end: open ? null : ((record.correctedEnd ?? record.end)?.at ?? lastActive),
    lastActive,
    minutes: minutesOf(slices),
    open,
    validated: record.corrected || record.end?.by === 'agent',
    endedBy: open ? null : (record.end?.by ?? 'idle'),
    kinds: [...new Set(record.activities.map(({ kind }) => kind))],
    hasOffset: record.start.offset !== undefined,
    files: record.files ?? trackedOf(ledger, filed)?.files ?? [],
    outputs: record.outputs ?? [],
    note: record.note,
  };
  return { session, record, slices };
}
