import { randomBytes } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Opening, PageState } from '../../protocol';

/** A fetch goes through a service worker and the workbench. Above this size it is still quicker. */
const MOST_INLINE_BYTES = 32_000;

/** Writes the HTML of every page. The policy allows what carries the nonce and nothing else. */
export function pageWriter(folder: vscode.Uri) {
  // A window's pages share one nonce, because Chromium compiles a script again for each new one.
  const nonce = randomBytes(16).toString('base64');
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "form-action 'none'",
    "base-uri 'none'",
  ].join('; ');
  const fileOf = (name: string) => vscode.Uri.joinPath(folder, name);
  const read = (name: string) => readFileSync(fileOf(name).fsPath, 'utf8');

  function script(webview: vscode.Webview, name: string): string {
    return statSync(fileOf(name).fsPath).size <= MOST_INLINE_BYTES
      ? `<script nonce="${nonce}">${read(name)}</script>`
      : `<script nonce="${nonce}" src="${webview.asWebviewUri(fileOf(name)).toString()}"></script>`;
  }

  return (webview: vscode.Webview, state: PageState, opening: Opening): string => {
    const scripts = JSON.parse(read('scripts.json')) as Record<string, string[]>;
    return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Etude</title>
    <style nonce="${nonce}">${read(`${state.page}.css`)}</style>
  </head>
  <body>
    <main id="page"></main>
    ${dataBlock('state', state)}
    ${dataBlock('opening', opening)}
    ${(scripts[state.page] ?? []).map((name) => script(webview, name)).join('')}
  </body>
</html>`;
  };
}

function dataBlock(id: string, value: unknown): string {
  const json = JSON.stringify(value).replaceAll('<', '\\u003c');
  return `<script type="application/json" id="${id}">${json}</script>`;
}
