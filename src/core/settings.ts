import * as z from 'zod/mini';

/** The effective `etude.*` settings, keyed without that prefix. */
export type Settings = Readonly<Record<string, unknown>>;

export interface Setting<Value> {
  (settings: Settings): Value;
  key: string;
  fallback: Value;
}

/** Declares a setting. A missing or invalid value reads as `fallback`, the manifest's default. */
export function defineSetting<Value>(
  key: string,
  schema: z.core.$ZodType<Value>,
  fallback: Value,
): Setting<Value> {
  const read = (settings: Settings): Value => {
    if (settings[key] === undefined) return fallback;
    const result = z.safeParse(schema, settings[key]);
    return result.success ? result.data : fallback;
  };
  return Object.assign(read, { key, fallback });
}
