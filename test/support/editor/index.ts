import { execFile } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { inject } from 'vitest';
import { startCodeServer } from '../../../scripts/editor/code-server';
import {
  createSandbox,
  quietSettings,
  sandboxEnvironment,
  seedSettings,
  type Sandbox,
} from '../../../scripts/editor/sandbox';
import { scratchFolder, writeFiles } from '../scratch';
import { readLogs, reportFailure } from './failure';
import { freePort } from './ports';
import { patience } from './waiting';
import { editorWindow, type Place } from './window';

interface EditorOptions {
  /** Files for the learning folder, as `{ 'relative/path': text }`. Without any it is absent. */
  learning?: Record<string, string | Uint8Array>;
  workspace?: Record<string, string | Uint8Array>;
  settings?: Record<string, unknown>;
  /** Folders of further extensions, each with a package.json and ready to run. */
  extensions?: string[];
  /** Runs after the files are written and before the editor starts. */
  prepare?: (sandbox: Sandbox) => unknown;
  env?: Record<string, string>;
  /** The folder that holds the home, the workspace and the profile. Without one, a new folder. */
  folder?: string;
  /** With `ask`, a folder is in Restricted Mode until the test trusts it. */
  trust?: 'all' | 'ask';
  /** What the first window shows. Without it, the sandbox's workspace. */
  place?: Place;
}

const testSettings = {
  ...quietSettings,
  'workbench.colorTheme': 'Dark Modern',
  'workbench.reduceMotion': 'on',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.commandPalette.experimental.enableNaturalLanguageSearch': false,
  // An editor that opens late would otherwise close the palette under the test's hand.
  'workbench.quickOpen.closeOnFocusLost': false,
  'window.autoDetectColorScheme': false,
  'window.confirmBeforeClose': 'never',
  'security.workspace.trust.startupPrompt': 'never',
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'remote.autoForwardPorts': false,
  // Otherwise the extension host looks for listening ports every few seconds.
  'remote.autoForwardPortsSource': 'output',
  'terminal.integrated.defaultProfile.linux': 'bash',
  'terminal.integrated.defaultProfile.osx': 'bash',
  // The terminal's text is then in the page, where tests can read it.
  'terminal.integrated.gpuAcceleration': 'off',
  'terminal.integrated.initialHint': false,
  'terminal.integrated.stickyScroll.enabled': false,
  'terminal.integrated.suggest.enabled': false,
};

/** The editors to report on when a test fails, and to close when its file ends. */
export const openEditors = new Set<{ close(): Promise<void> }>();

/** Opens the packaged extension in a real editor with a new, empty home. */
export async function startEditor(options: EditorOptions = {}) {
  const shared = inject('editor');
  const sandbox = await prepareSandbox(shared.extension, options);
  // The browser caches the compiled workbench by address, so editors reuse one port.
  const port = await freePort(shared.port);
  const { env, trust } = options;
  const server = await startCodeServer(shared.codeServer, sandbox, { port, env, trust });
  const browser = await chromium.connectOverCDP(shared.browserEndpoint, { timeout: patience });
  const [context] = browser.contexts();
  context.setDefaultTimeout(patience);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);

  const pages = [];
  async function newWindow() {
    // A tab behind another draws one frame a second, so each page gets a window of its own.
    const session = await browser.newBrowserCDPSession();
    const [page] = await Promise.all([
      context.waitForEvent('page'),
      session.send('Target.createTarget', { url: 'about:blank', newWindow: true }),
    ]);
    pages.push(page);
    return editorWindow(page, server.url.href);
  }

  const editor = {
    ...sandbox,
    ...(await newWindow()),

    /** Another window on the same profile and workspace, with its own extension host. */
    async openSecondWindow() {
      const window = await newWindow();
      await window.load();
      return window;
    },

    /** Runs the installed `etude` command with this editor's home. */
    cli: (args: string[], input = '') =>
      runNode([join(shared.extension, 'dist', 'cli.js'), ...args], input, {
        cwd: sandbox.workspace,
        env: { ...sandboxEnvironment(sandbox), ...options.env },
      }),

    /** What the extension has written to its output channel. */
    log: () => readLogs(sandbox.profile, /etude[^/]*\.log$/i),

    async close() {
      if (!openEditors.delete(editor)) return;
      await Promise.allSettled(pages.map((page) => page.close()));
      await Promise.all([browser.close(), server.stop()]);
    },
  };
  openEditors.add(editor);

  try {
    await forgetEarlierEditors(editor.page, server.url.origin);
    await editor.load(options.place);
  } catch (error) {
    await reportFailure(editor, 'start');
    await editor.close();
    throw error;
  }
  return editor;
}

async function prepareSandbox(extension: string, options: EditorOptions) {
  const sandbox = createSandbox(options.folder ?? scratchFolder());
  writeFiles(sandbox.learning, options.learning ?? {});
  writeFiles(sandbox.workspace, options.workspace ?? {});
  seedSettings(sandbox, 'User', { ...testSettings, ...options.settings });
  seedSettings(sandbox, 'Machine', options.settings ?? {});
  // A new profile takes in every extension that it finds in its folder.
  cpSync(extension, join(sandbox.extensions, basename(extension)), { recursive: true });
  for (const folder of options.extensions ?? []) {
    const { publisher, name, version } = JSON.parse(
      readFileSync(join(folder, 'package.json'), 'utf8'),
    );
    const installed = join(sandbox.extensions, `${publisher}.${name}-${version}`);
    cpSync(folder, installed, { recursive: true });
  }
  await options.prepare?.(sandbox);
  return sandbox;
}

/** The workbench keeps layout, secrets and extension state in the browser. */
async function forgetEarlierEditors(page, origin: string) {
  const session = await page.context().newCDPSession(page);
  const storageTypes = 'indexeddb,local_storage,cache_storage,service_workers';
  await session.send('Storage.clearDataForOrigin', { origin, storageTypes });
  await session.detach();
}

function runNode(args: string[], input: string, options) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(process.execPath, args, options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}
