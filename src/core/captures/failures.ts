import * as z from 'zod';
import type { CaptureDraft } from '../../formats/captures/capture';
import { readFailure, type Failure } from '../../formats/terminal/failure';
import { bulletLines, writeFence } from '../../formats/markdown';
import { removeSecrets, removeSecretsFromAll } from '../../formats/secrets';
import { boundedText } from '../../formats/terminal/output';
import { studyDay } from '../calendar';
import { MINUTE } from '../minute';
import type { Context } from '../context';
import { readEvents, recordEvent } from '../events';
import { isDisabledAt } from '../projects';
import { isSameProject, projectFields, projectOf } from '../projects/identity';
import { noiseOf, type Noise } from './noise';
import { author, ignoredKeys, seen, type ListedCapture } from './records';
import { AGENT, countRepeat, createCapture, findOriginal, taskOf, TERMINAL } from './recurrence';
import { captureEnabled, dailyLimit, retryMinutes } from './settings';

export const failedCommand = z.object({
  command: z.string(),
  output: z.string(),
  /** A user's command has none if it was interrupted. An agent may just not know it. */
  exitCode: z.number().optional(),
  /** The editor's name for the terminal's shell. */
  shellType: z.string().optional(),
  ...projectFields.shape,
  branch: z.string().optional(),
  /** Where the command ran. */
  folder: z.string().optional(),
  /** A line of text, or values by name. */
  environment: z.union([z.string(), z.record(z.string(), z.string())]).optional(),
  by: author,
  instant: z.number().optional(),
  /** A failure with an id is taken once, however often it is handed in. */
  id: z.string().optional(),
});
export type FailedCommand = z.output<typeof failedCommand>;

/** `unseen` is an agent's first failure, which gets a capture only when it recurs. */
type Counted = 'created' | 'repeated' | 'retry' | 'unseen';
/** `known` was handed in before, and `capped` is over the daily limit. */
type Skipped = 'known' | 'off' | 'succeeded' | 'ignored' | 'capped' | Noise;

interface Recorded {
  outcome: Counted | Skipped;
  capture?: ListedCapture;
}

const LONGEST_COMMAND = 2000;
const AREAS = {
  infra: /^(?:docker|podman|kubectl|helm|terraform|ssh|aws|gcloud|az|systemctl)$/,
  backend: /^(?:psql|mysql|sqlite|redis-cli|mongosh)$/,
  tools: /^(?:git|gh|npm|pnpm|yarn|pip|uv|make|tsc|eslint)$/,
};

/** Records a failed command, if the user has agreed to that and it is not noise. */
export function recordFailure(context: Context, given: FailedCommand): Recorded {
  if (!isRecordingAt(context, given.folder)) return { outcome: 'off' };
  if (given.exitCode === 0) return { outcome: 'succeeded' };
  if (given.exitCode === undefined && given.by === 'user') return { outcome: 'interrupted' };
  const id = given.id === undefined ? undefined : `seen-${given.id}`;
  if (id !== undefined && context.lines.hasEvent(id)) return { outcome: 'known' };

  const { command, output } = removeSecretsFromAll({
    command: given.command,
    output: boundedText(given.output),
  });
  const run = { ...given, command: shortCommand(command), output };
  const failure = readFailure(run.command, run.output, run.exitCode);
  const noise = noiseOf(run, failure);
  if (noise) return { outcome: noise };
  if (ignoredKeys(context).has(failure.patternKey)) return { outcome: 'ignored' };

  const occurrence = { instant: run.instant ?? context.now, task: taskOf(context, run) };
  const recorded = countFailure(context, run, draftOf(run, failure), occurrence);
  const { outcome, capture } = recorded;
  if (outcome === 'capped') return recorded;
  const as = outcome === 'created' ? 'first' : outcome === 'retry' ? 'retry' : undefined;
  const sighting = { id, subject: failure.patternKey, capture: capture?.id, by: run.by };
  recordEvent(context, seen, { ...sighting, as, ...projectOf(run), ...occurrence });
  return recorded;
}

export function isRecordingAt(context: Context, folder: string | undefined): boolean {
  if (!captureEnabled(context.settings)) return false;
  return folder === undefined || !isDisabledAt(context, folder);
}

export function shortCommand(command: string): string {
  return command.trim().slice(0, LONGEST_COMMAND);
}

function countFailure(
  context: Context,
  { by }: FailedCommand,
  draft: CaptureDraft,
  occurrence: { instant: number; task?: string },
): Recorded {
  const earlier = readEvents(context, seen, { subject: draft.patternKey }).filter(
    (event) => event.by === by,
  );
  const isRetry = earlier.some(
    ({ task, at, ...event }) =>
      task === occurrence.task &&
      isSameProject(event, draft) &&
      Math.abs(occurrence.instant - Date.parse(at)) < retryMinutes(context.settings) * MINUTE,
  );
  const original = findOriginal(context, draft);
  if (isRetry) return { outcome: 'retry', capture: original };
  if (original && ignoredKeys(context).has(original.patternKey)) return { outcome: 'ignored' };
  if (original)
    return { outcome: 'repeated', capture: countRepeat(context, original.path, occurrence) };

  const unseen = earlier.findLast(({ as }) => as !== 'retry');
  const isAgentsRepeat = by === 'agent' && unseen !== undefined && unseen.capture === undefined;
  if (by === 'agent' && !isAgentsRepeat) return { outcome: 'unseen' };
  if (isOverLimit(context, by, occurrence.instant)) return { outcome: 'capped' };
  const history = isAgentsRepeat && {
    recurrenceCount: 2,
    firstSeen: unseen.day,
    tasks: [...new Set([unseen.task, occurrence.task])].flatMap((task) => task ?? []),
  };
  const capture = createCapture(context, { ...draft, ...history }, occurrence);
  return { outcome: 'created', capture };
}

/** An agent has an allowance of its own, so that it cannot use up the user's. */
function isOverLimit(context: Context, by: FailedCommand['by'], instant: number): boolean {
  const day = studyDay(context, instant);
  const events = readEvents(context, seen, { fromDay: day, toDay: day });
  const created = events.filter((event) => event.as === 'first' && event.by === by);
  return created.length >= dailyLimit(context.settings);
}

function draftOf(run: FailedCommand, failure: Failure): CaptureDraft {
  const { title, patternKey, category, tags, excerpt } = failure;
  const { environment = {} } = run;
  const facts = {
    'Exit code': run.exitCode,
    Folder: run.folder,
    Branch: run.branch,
    ...(typeof environment === 'string' ? { System: environment } : environment),
  };
  const bullets = Object.entries(facts).flatMap(([name, value]) =>
    value ? bulletLines(removeSecrets(`${name}: ${value}`)) : [],
  );
  const [area] = Object.entries(AREAS).find(([, programs]) => programs.test(tags[0] ?? '')) ?? [];
  return {
    kind: 'error',
    title,
    patternKey,
    category,
    tags,
    area,
    agent: run.by === 'agent' ? AGENT : 'user',
    ...projectOf(run),
    source: TERMINAL,
    sections: {
      Command: writeFence(run.command, 'sh'),
      Error: excerpt && writeFence(excerpt, 'text'),
      Environment: bullets.join('\n'),
    },
  };
}
