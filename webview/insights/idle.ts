const LONGEST_WAIT_MILLISECONDS = 100;

/** Resolves once the browser has shown what it has. */
export function whenIdle(): Promise<unknown> {
  return new Promise((resolve) =>
    requestIdleCallback(resolve, { timeout: LONGEST_WAIT_MILLISECONDS }),
  );
}

let turn: Promise<unknown> = Promise.resolve();

/** The first caller goes at once, and each later one when the work before it has been shown. */
export function nextTurn(): Promise<unknown> {
  const own = turn;
  turn = own.then(whenIdle);
  return own;
}
