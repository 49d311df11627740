import * as z from 'zod';
import { isDeeperThan, isObject, lineAt, parseJson } from '../files/json';
import { LEVELS } from '../library/types';
import type { Parsed, Problem } from '../files/parsed';

export const DEVCOACH_FILES = {
  settings: 'settings.json',
  knowledge: 'knowledge.json',
  lessons: 'lessons.json',
  notebook: 'learning-state.md',
} as const;

const DEEPEST = 64;

const lowerCase = (value: unknown) =>
  typeof value === 'string' ? value.trim().toLowerCase() : value;
const name = z.union([z.string().trim().min(1), z.number().transform(String)], 'expected a name');
const optionalText = z.union([z.string(), z.number().transform(String)], 'expected text').nullish();
const count = z.preprocess(
  (value) =>
    typeof value === 'string' && /^\s*\d+(\.0+)?\s*$/.test(value) ? Number(value) : value,
  z.int('expected a whole number').min(0),
);

/** devcoach records UTC, so a time with no zone is UTC too. */
const instant = z
  .string()
  .transform((text) =>
    text
      .trim()
      .replace(/^(.{10}) (?=\d)/, '$1T')
      .replace(/(?<=[+-]\d\d)(?=\d\d$)/, ':'),
  )
  .pipe(z.iso.datetime({ offset: true, local: true, error: 'expected YYYY-MM-DDTHH:MM:SSZ' }))
  .transform((text) => Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(text) ? text : `${text}Z`));

const lessonSchema = z.object({
  id: name,
  timestamp: instant,
  topic_id: name,
  categories: z.array(name).nullish(),
  title: name,
  level: z.preprocess(lowerCase, z.enum(LEVELS)),
  summary: optionalText,
  body: optionalText,
  task_context: optionalText,
  project: optionalText,
  repository: optionalText,
  branch: optionalText,
  commit_hash: optionalText,
  folder: optionalText,
  repository_platform: optionalText,
  starred: z
    .union(
      [z.boolean(), z.literal([0, 1]).transform(Boolean), z.stringbool()],
      'expected true or false',
    )
    .nullish(),
  feedback: z.preprocess(
    (value) => lowerCase(value) || null,
    z.enum(['know', 'dont_know', 'understood']).nullable(),
  ),
});
const topicSchema = z.object({
  topic: name,
  confidence: count.pipe(z.number().max(10)),
  group: optionalText,
});
const settingsSchema = z.object({
  max_per_day: count.optional(),
  min_gap_minutes: count.optional(),
});
const knowledgeSchema = z.object({ groups: z.array(name).nullish(), topics: z.array(z.unknown()) });

export type Fields = Record<string, unknown>;

/** What Etude reads of an object, and the keys that it does not know. */
type Read<Schema extends z.ZodObject> = z.output<Schema> & { unknown: Fields };

type Report = (message: string, line?: number) => void;

export type DevcoachLesson = Read<typeof lessonSchema>;
export type DevcoachSettings = Read<typeof settingsSchema>;
export interface DevcoachKnowledge {
  groups: string[];
  topics: Read<typeof topicSchema>[];
  unknown: Fields;
}

export function readDevcoachLessons(text: string): Parsed<DevcoachLesson[] | undefined> {
  return readJson(text, (json, report) => {
    if (Array.isArray(json)) return readEach(text, json, lessonSchema, 'id', report);
    report('Expected a list of lessons.');
  });
}

export function readDevcoachKnowledge(text: string): Parsed<DevcoachKnowledge | undefined> {
  return readJson(text, (json, report) => {
    const isOlder = isObject(json) && !Array.isArray(json.topics) && !Array.isArray(json.groups);
    const current = isOlder
      ? { topics: Object.entries(json).map(([topic, confidence]) => ({ topic, confidence })) }
      : json;
    const map = readObject(current, knowledgeSchema, report);
    if (!map) return undefined;
    const topics = readEach(text, map.topics, topicSchema, 'topic', report);
    return { groups: map.groups ?? [], topics, unknown: map.unknown };
  });
}

export function readDevcoachSettings(text: string): Parsed<DevcoachSettings | undefined> {
  return readJson(text, (json, report) => readObject(json, settingsSchema, report));
}

/** Which of a backup's JSON files this text is, even when it is damaged further down. */
export function devcoachFileOf(text: string): string | undefined {
  if (/^\s*\[\s*\{/.test(text) && /"topic_id"\s*:/.test(text)) return DEVCOACH_FILES.lessons;
  if (!/^\s*\{/.test(text)) return undefined;
  if (/"topics"\s*:\s*\[\s*\{[^{}]*"confidence"/.test(text)) return DEVCOACH_FILES.knowledge;
  return /"(max_per_day|min_gap_minutes)"\s*:/.test(text) ? DEVCOACH_FILES.settings : undefined;
}

function readJson<Value>(text: string, read: (json: unknown, report: Report) => Value | undefined) {
  const { json, fault } = parseJson(text);
  if (fault) return { value: undefined, problems: [fault] };
  if (isDeeperThan(json, DEEPEST)) {
    const message = `It is over the limit of ${DEEPEST} levels of nesting.`;
    return { value: undefined, problems: [{ line: 1, message }] };
  }
  const problems: Problem[] = [];
  return { value: read(json, (message, line = 1) => problems.push({ line, message })), problems };
}

/** An entry that cannot be read is reported at the line of its `key`, and the rest are kept. */
function readEach<Schema extends z.ZodObject>(
  text: string,
  list: unknown[],
  schema: Schema,
  key: string,
  report: Report,
): Read<Schema>[] {
  return list.flatMap((entry, index) => {
    const label = isObject(entry) ? JSON.stringify(entry[key]) : undefined;
    const leaveOut = (cause: string) => {
      const line = lineAt(text, label ? Math.max(text.indexOf(label), 0) : 0);
      report(`${label ?? `Entry ${index + 1}`} was left out. ${cause}`, line);
    };
    return readObject(entry, schema, leaveOut) ?? [];
  });
}

function readObject<Schema extends z.ZodObject>(
  json: unknown,
  schema: Schema,
  report: Report,
): Read<Schema> | undefined {
  const { data, error } = schema.safeParse(json);
  if (error) {
    const [issue] = error.issues;
    report(`${issue?.path.join('.') || 'It is not an object'}: ${issue?.message}.`);
    return undefined;
  }
  const others = Object.entries(json as Fields).filter(
    ([key]) => !Object.hasOwn(schema.shape, key),
  );
  return { ...data, unknown: Object.fromEntries(others) };
}
