import * as vscode from 'vscode';
import { entryPath } from '../../disk/assets';
import { messageOf } from '../../calls/errors';
import { workspaceFolders } from '../shell/environment';
import { logFailure } from '../shell/messages';
import type { Shell } from '../shell/shell';
import { chatReply } from './chat-reply';

/**
 * Gives the editor's own agents the MCP server, and its chat `@etude`. Editors built on VS Code may
 * lack these APIs, or have ones that throw.
 */
export function joinEditorAgents(shell: Shell): void {
  shell.background(() => {
    if (typeof vscode.lm?.registerMcpServerDefinitionProvider !== 'function') return;
    const provider = { provideMcpServerDefinitions: () => [serverDefinition(shell)] };
    shell.own(vscode.lm.registerMcpServerDefinitionProvider('etude', provider));
  });
  shell.background(() => {
    if (typeof vscode.chat?.createChatParticipant !== 'function') return;
    const participant = vscode.chat.createChatParticipant('etude.chat', handlerOf(shell));
    participant.iconPath = vscode.Uri.joinPath(shell.extension.extensionUri, 'media', 'icon.png');
    shell.own(participant);
  });
}

function serverDefinition({ extension, learningFolder }: Shell): vscode.McpStdioServerDefinition {
  const places = ['--store', extension.globalStorageUri.fsPath, '--learning-dir', learningFolder];
  const definition = new vscode.McpStdioServerDefinition(
    'Etude',
    process.execPath,
    [entryPath('cli'), 'mcp', ...places],
    { ELECTRON_RUN_AS_NODE: '1' },
    (extension.extension.packageJSON as { version: string }).version,
  );
  const [folder] = workspaceFolders();
  if (folder) definition.cwd = vscode.Uri.file(folder);
  return definition;
}

function handlerOf(shell: Shell): vscode.ChatRequestHandler {
  return async (request, _context, stream) => {
    try {
      const { text, buttons } = await chatReply(shell.call, request);
      stream.markdown(text);
      for (const button of buttons) stream.button(button);
      return {};
    } catch (error) {
      logFailure(shell.log, error);
      return { errorDetails: { message: messageOf(error) } };
    }
  };
}
