import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { buildAll, root } from './bundles';
import { chooseEditor, desktopLaunch } from './editor/choose';
import { provideChromium, startChromium } from './editor/chromium';
import { startCodeServer } from './editor/code-server';
import { createSandbox, quietSettings, seedSettings, type Sandbox } from './editor/sandbox';
import { runScript, type Command } from './programs';

/** One folder below the root, like `dist/`, so that bundled code finds its assets. */
const testModule = join(root, '.cache', 'host-tests.js');
const timeLimit = 10 * 60_000;

runScript(async () => {
  const editor = await chooseEditor();
  await Promise.all([buildAll(), bundleTests()]);
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'etude-host-')));
  const sandbox = createSandbox(folder);
  seedSettings(sandbox, 'User', quietSettings);
  const report = join(folder, 'report.txt');
  writeFileSync(report, '');
  const env = { ETUDE_HOST_REPORT: report };
  try {
    if (editor.kind === 'desktop') await runInDesktop(editor.executable, sandbox, env);
    else await runInCodeServer(editor.command, sandbox, env);
    if (!/\d+ passing/.test(readFileSync(report, 'utf8'))) throw new Error('No host test ran.');
  } finally {
    console.log(readFileSync(report, 'utf8'));
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
});

async function bundleTests(): Promise<void> {
  const resolveDir = join(root, 'test', 'host');
  const loads = readdirSync(resolveDir)
    .filter((name) => name.endsWith('.test.ts'))
    .map((name) => `require(${JSON.stringify(`./${name}`)});`);
  await build({
    stdin: {
      contents: `exports.run = () => require('./runner').runTests(() => { ${loads.join(' ')} });`,
      resolveDir,
    },
    outfile: testModule,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['vscode', 'mocha'],
    logLevel: 'warning',
  });
}

async function runInDesktop(executable: string, sandbox: Sandbox, env: NodeJS.ProcessEnv) {
  const launch = desktopLaunch(sandbox);
  // The runner adds to this process's environment, so what the sandbox drops is unset by name.
  const dropped = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  await runTests({
    vscodeExecutablePath: executable,
    extensionDevelopmentPath: root,
    extensionTestsPath: testModule,
    launchArgs: launch.args,
    extensionTestsEnv: { ...dropped, ...launch.env, ...env },
  });
}

async function runInCodeServer(codeServer: Command, sandbox: Sandbox, env: NodeJS.ProcessEnv) {
  const browser = await startChromium(await provideChromium(), join(sandbox.home, 'browser'));
  const server = await startCodeServer(codeServer, sandbox, { env });
  try {
    const remote = `vscode-remote://${server.url.host}`;
    const url = new URL(server.url);
    const payload = [
      ['extensionDevelopmentPath', remote + encodeURI(root)],
      ['extensionTestsPath', remote + encodeURI(testModule)],
    ];
    url.searchParams.set('payload', JSON.stringify(payload));
    await runInBrowser(browser.endpoint, url);
  } finally {
    await Promise.all([browser.stop(), server.stop()]);
  }
}

/** The workbench reports a test run's output and exit code by calling functions on its page. */
async function runInBrowser(endpoint: string, url: URL): Promise<void> {
  const browser = await chromium.connectOverCDP(endpoint, { timeout: timeLimit });
  const page = await browser.newPage();
  const messages: string[] = [];
  const exitCode = await new Promise<number>((resolve, reject) => {
    setTimeout(() => reject(new Error('The host tests did not end in time.')), timeLimit).unref();
    page.on('crash', () => reject(new Error('The browser crashed.')));
    Promise.all([
      page.exposeFunction('codeAutomationExit', resolve),
      page.exposeFunction('codeAutomationLog', (type: string, parts: unknown[]) => {
        if (type === 'error') messages.push(parts.join(' '));
      }),
    ])
      .then(() => page.goto(url.href, { waitUntil: 'commit', timeout: timeLimit }))
      .catch(reject);
  });
  await browser.close();
  if (exitCode !== 0) throw new Error(['The host tests failed.', ...messages].join('\n'));
}
