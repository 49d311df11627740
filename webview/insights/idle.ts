const LONGEST_WAIT_MILLISECONDS = 100;

/** Resolves once the browser has shown what it has. */
export function whenIdle(): Promise<unknown> {
  return new Promise((resolve) =>
    requestIdleCallback(resolve, { timeout: LONGEST_WAIT_MILLISECONDS }),
  );
}
