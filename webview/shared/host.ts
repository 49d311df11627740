import type { Action } from '../../src/editor/pages/definition';
import type { HostMessage, PageMessage, PageState } from '../../src/calls/protocol';
import type { Call, CallOptions } from '../../src/service/api';

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
};

interface Waiting extends CallOptions {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

type Target = (PageMessage & { type: 'request' })['target'];

const editor = acquireVsCodeApi();
const state = start();
const waiting = new Map<number, Waiting>();
const changeListeners = new Set<() => void>();
// Replies to a page that was hidden and loaded again must not match this one's requests.
let lastId = Date.now() * 1000;
let drawnTimer: unknown;

export const { page: pageId, parameters } = state;

/** Runs a use case that the page's definition lists. */
export const call = ((name: string, input?: unknown, options?: CallOptions) =>
  request('call', name, input, options)) as Call;

/** Types the page's own actions: `const act = actionsOf<LessonActions>()`. */
export function actionsOf<Actions extends Record<string, Action>>() {
  return <Name extends keyof Actions & string>(
    name: Name,
    input: Actions[Name]['input']['_zod']['input'],
    options?: CallOptions,
  ) =>
    request('action', name, input, options) as Promise<Awaited<ReturnType<Actions[Name]['run']>>>;
}

export function runCommand(id: string, argument?: string): Promise<unknown> {
  return request('command', id, argument);
}

export function send(message: Exclude<PageMessage, { type: 'request' | 'cancel' }>): void {
  editor.postMessage(message);
}

export function readDraft<Value>(key: string): Value | undefined {
  return state.drafts[key] as Value | undefined;
}

/** `undefined` drops the draft. */
export function writeDraft(key: string, value: unknown): void {
  state.drafts[key] = value;
  editor.setState(state);
  send({ type: 'draft', key, value });
}

/** Returns the function that stops listening. */
export function onChange(listener: () => void): () => void {
  changeListeners.add(listener);
  return () => changeListeners.delete(listener);
}

function request(target: Target, name: string, input: unknown, options: CallOptions = {}) {
  return new Promise((resolve, reject) => {
    const id = ++lastId;
    waiting.set(id, { ...options, resolve, reject });
    editor.postMessage({ type: 'request', id, target, name, input });
    options.signal?.addEventListener('abort', () => editor.postMessage({ type: 'cancel', id }));
  });
}

window.addEventListener('message', ({ data: message }: MessageEvent<HostMessage>) => {
  switch (message.type) {
    case 'changed':
      return changeListeners.forEach((listener) => listener());
    case 'progress':
      return waiting.get(message.id)?.onProgress?.(message.value);
    case 'result':
      return settle(message.id)?.resolve(message.value);
    case 'failure':
      return settle(message.id)?.reject(Object.assign(new Error(), message.failure));
  }
});

function settle(id: number): Waiting | undefined {
  const request = waiting.get(id);
  waiting.delete(id);
  if (request) drawnTimer ??= setTimeout(() => send({ type: 'drawn' }));
  return request;
}

/** A hidden tab is loaded again from its old HTML, so the state that the editor kept is newer. */
function start(): PageState {
  const written = JSON.parse(document.getElementById('state')?.textContent ?? '') as PageState;
  const kept = editor.getState();
  if (kept?.load === written.load) return kept;
  editor.setState(written);
  return written;
}
