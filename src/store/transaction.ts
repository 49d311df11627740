import type { Transaction } from './record';
import type { Connection } from './sqlite';
import type { Run } from './store';

export interface Recorded<Result> {
  result: Result;
  /** Undefined if the work ran no statement. */
  change: Transaction | undefined;
}

/** Runs `work` against the database and notes each statement that succeeded. */
export function recordTransaction<Result>(
  connection: Connection,
  work: (run: Run) => Result,
  onStatement: () => void,
): Recorded<Result> {
  const positions = new Map<string, number>();
  const runs: Transaction['runs'] = [];
  let open = true;
  try {
    const result = work((sql, parameters = []) => {
      if (!open) throw new Error('The transaction has ended. Its work cannot be asynchronous.');
      checkParameters(sql, parameters);
      connection.run(sql, parameters);
      onStatement();
      const position = positions.get(sql) ?? positions.size;
      positions.set(sql, position);
      runs.push([position, ...parameters]);
    });
    const sql = [...positions.keys()];
    return { result, change: runs.length > 0 ? { kind: 'transaction', sql, runs } : undefined };
  } finally {
    open = false;
  }
}

/** Refuses what JSON or SQLite would change on the way, so that a replay is exact. */
function checkParameters(sql: string, parameters: readonly unknown[]): void {
  for (const [index, value] of parameters.entries()) {
    const fault = faultOf(value);
    if (fault) throw new TypeError(`Cannot store ${fault} as parameter ${index + 1} of: ${sql}`);
  }
}

function faultOf(value: unknown): string | undefined {
  if (value === null) return undefined;
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : String(value);
  if (ArrayBuffer.isView(value)) return 'a blob';
  if (typeof value !== 'string') return `a value of type ${typeof value}`;
  if (value.includes('\0')) return 'text with a NUL character';
  return value.isWellFormed() ? undefined : 'text with a lone surrogate';
}
