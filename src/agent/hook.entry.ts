import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shortDigest } from '../disk/digest';
import { isInside } from '../core/projects/inside';
import { messageOf } from '../calls/errors';
import { removeSecretsFromAll } from '../formats/secrets';
import { boundedText } from '../formats/terminal/output';
import { storeDirectoryOf } from '../disk/locations';
import type { SpoolEntry } from '../service/agents/spool';
import { folderChoicesFileOf, spoolFolderOf } from '../disk/spool';
import { printable } from './output';
import { folderOfRoot } from './roots';
import { serviceOptionsFrom, type CommonFlags } from './opening';

type Fields = Record<string, unknown>;

/** A failed shell command's `error` begins with one of these. */
const EXIT_CODE = /^(?:Exit code|Command exited with non-zero status code) (-?\d+)[^\S\n]*\n?/;
/** Cursor does not name a tool's server, so any of its MCP tools may be Etude's. */
const OWN_TOOLS = /^(?:mcp__etude__|MCP:)/;

/** Exit code 2 would tell Claude Code to block, so a failure here is always 1. */
export async function runHook(flags: CommonFlags): Promise<void> {
  try {
    if (process.stdin.isTTY) throw new Error("it reads an agent's hook JSON on stdin.");
    const chunks: Buffer[] = [];
    for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
    spool(fieldsOf(JSON.parse(Buffer.concat(chunks).toString().trim())), flags);
  } catch (error) {
    // The parser's own message would quote the input, secrets and all.
    const cause = error instanceof SyntaxError ? 'the input is not JSON.' : messageOf(error);
    console.error(printable(`etude hook: ${cause}`));
    process.exitCode = 1;
  }
}

function spool(input: Fields, flags: CommonFlags): void {
  const { storeRoot, learningFolder, settings } = serviceOptionsFrom(flags);
  const directory = storeDirectoryOf(storeRoot, learningFolder);
  const folder = folderOf(input);
  if (isDisabled(directory, folder)) return;

  const instant = Date.now();
  const name = `${instant}-${process.pid}`;
  const call = stringOrEmpty(input.tool_use_id);
  const id = call ? shortDigest(call, 24) : name;
  const stamp = { id, instant, folder };
  if (eventOf(input) === 'SessionEnd') write(directory, name, { ...stamp, event: 'end' });
  else if (settings['capture.enabled'] === true && isFailure(input)) {
    write(directory, name, { ...stamp, event: 'failure', ...failureOf(input) });
  }
}

/** Cursor's names are Claude Code's in camel case. */
function eventOf({ hook_event_name }: Fields): string {
  return stringOrEmpty(hook_event_name).replace(/^./, (first) => first.toUpperCase());
}

/** Cursor runs a user's hook outside the project, and not every event of its has a `cwd`. */
function folderOf({ cwd, workspace_roots }: Fields): string {
  const [root] = Array.isArray(workspace_roots) ? workspace_roots.map(stringOrEmpty) : [];
  return folderOfRoot(stringOrEmpty(cwd) || stringOrEmpty(root)) || process.cwd();
}

function isDisabled(directory: string, path: string): boolean {
  const file = folderChoicesFileOf(directory);
  if (!existsSync(file)) return false;
  const choices = JSON.parse(readFileSync(file, 'utf8')) as { folder: string; disabled: boolean }[];
  return choices.findLast(({ folder }) => isInside(folder, path))?.disabled ?? false;
}

function isFailure(input: Fields): boolean {
  const tool = stringOrEmpty(input.tool_name);
  const isOthers = tool !== '' && !OWN_TOOLS.test(tool);
  const wasStopped = input.is_interrupt === true || input.failure_type === 'permission_denied';
  return eventOf(input) === 'PostToolUseFailure' && !wasStopped && isOthers;
}

/** Of another tool's input only its target is kept: the rest may be a whole file. */
function failureOf(input: Fields) {
  const { command, file_path, url, pattern } = fieldsOf(input.tool_input);
  const error = stringOrEmpty(input.error ?? input.error_message);
  const [heading = '', exitCode] = EXIT_CODE.exec(error) ?? [];
  const call = `${stringOrEmpty(input.tool_name)} ${stringOrEmpty(file_path ?? url ?? pattern)}`;
  return removeSecretsFromAll({
    command: boundedText(stringOrEmpty(command) || call),
    output: boundedText(error.slice(heading.length)),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
  });
}

/** The file gets its name only when it is complete. It is not synced, since the agent is waiting. */
function write(directory: string, name: string, entry: SpoolEntry): void {
  const folder = spoolFolderOf(directory);
  mkdirSync(folder, { recursive: true });
  const temporary = join(folder, `${name}.tmp`);
  writeFileSync(temporary, JSON.stringify(entry), { mode: 0o600 });
  renameSync(temporary, join(folder, `${name}.json`));
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function stringOrEmpty(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
