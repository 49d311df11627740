import type { z } from 'zod';
import type { Host } from './host';

export interface Control {
  signal: AbortSignal;
  /** Sends a value to the caller's `onProgress`. */
  progress(value: unknown): void;
}

/** A call that waits on something outside the store: files, a program, the network. */
export interface Task<Schema extends z.core.$ZodType = z.core.$ZodType, Result = unknown> {
  mode: 'task' | 'inspection';
  input: Schema;
  run(host: Host, input: z.output<Schema>, control: Control): Result;
}

export function task<Schema extends z.core.$ZodType, Result>(
  input: Schema,
  run: (host: Host, input: z.output<Schema>, control: Control) => Result,
): Task<Schema, Result> {
  return { mode: 'task', input, run };
}

/** A task that changes nothing, and so may be answered before the folder has been scanned. */
export function inspection<Schema extends z.core.$ZodType, Result>(
  input: Schema,
  run: (host: Host, input: z.output<Schema>) => Result,
): Task<Schema, Result> {
  return { mode: 'inspection', input, run };
}
