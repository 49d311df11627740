import { removeSecrets } from '../../formats/secrets';
import { invocationsOf } from '../../formats/terminal/failure';
import { MINUTE } from '../minute';
import type { Context } from '../context';
import { isSameProject, projectOf, type ProjectFields } from '../projects/identity';
import { isRecordingAt, recordFailure, shortCommand, type FailedCommand } from './failures';

/** What has happened since a command failed. */
export interface Trail extends ProjectFields {
  path: string;
  command: string;
  since: number;
  commands: string[];
  files: string[];
  /** The command has worked since. */
  isFixed: boolean;
}

const TRAILS = 'captures.trails';
const KEPT_FOR = 24 * 60 * MINUTE;
const MOST_TRAILS = 10;
const MOST_STEPS = 8;
const ONLY_LOOKS =
  /^(?:ls|ll|dir|cd|pwd|cat|less|more|head|tail|clear|cls|echo|man|which|history|grep|rg|find|ps|code|git (?:status|log|diff|show|branch))(?: |$)/;

/** Takes any command that ended in a terminal, with the files saved since the one before it. */
export function noteCommand(context: Context, run: FailedCommand & { savedFiles: string[] }): void {
  if (!isRecordingAt(context, run.folder)) return;
  const path = recordFailure(context, run).capture?.path;
  const command = shortCommand(removeSecrets(run.command));
  const { exitCode, savedFiles } = run;
  const advance = (trail: Trail): Trail => {
    if (trail.isFixed || !isSameProject(trail, run)) return trail;
    const isFixed = exitCode === 0 && trail.command === command;
    const isStep = exitCode === 0 && !isFixed && changesSomething(command);
    const commands = latest(trail.commands, isStep ? [command] : []);
    return { ...trail, isFixed, commands, files: latest(trail.files, savedFiles) };
  };
  const trails = readTrails(context).map(advance);
  const blank = { since: context.now, commands: [], files: [], isFixed: false };
  const started = path === undefined ? [] : [{ path, command, ...projectOf(run), ...blank }];
  saveTrails(context, [...trails.filter((trail) => trail.path !== path), ...started]);
}

export function readTrails(context: Context): Trail[] {
  const trails = context.state.get<Trail[]>(TRAILS) ?? [];
  return trails.filter(({ since }) => context.now - since < KEPT_FOR);
}

export function dropTrail(context: Context, path: string): void {
  const others = readTrails(context).filter((trail) => trail.path !== path);
  saveTrails(context, others);
}

export function saveTrails(context: Context, trails: Trail[]): void {
  context.state.set(TRAILS, trails.length > 0 ? trails.slice(-MOST_TRAILS) : undefined);
}

/** What changed between the failure and the success, or nothing if no change was seen. */
export function fixOf({ commands, files }: Trail): string {
  const list = (items: string[]) =>
    items.map((item) => `\`${item.replace(/\s+/g, ' ')}\``).join(', ');
  const sentences = [
    files.length > 0 && `Change ${list(files)}.`,
    commands.length > 0 && `Run ${list(commands)}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function changesSomething(command: string): boolean {
  return (
    command.includes('>') ||
    invocationsOf(command).some((words) => !ONLY_LOOKS.test(words.join(' ')))
  );
}

function latest(known: string[], added: string[]): string[] {
  return [...new Set([...known, ...added])].slice(-MOST_STEPS);
}
