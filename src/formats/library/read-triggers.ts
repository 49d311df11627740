import * as z from 'zod';
import { GRAMMARS } from '../code/languages';
import type { Problem } from '../files/parsed';
import { placeholdersIn, RISKS, type Break, type CodeTrigger, type Trigger } from './trigger-types';

const text = z.union([z.string(), z.number().transform(String)]);
const texts = z.union([z.array(text), text.transform((one) => [one])]);

const tested = z.object({ id: text, matches: texts.default([]), misses: texts.default([]) });

const rewriteFields = z.object({
  replace: z.string().default('hit'),
  through: z.string().optional(),
  with: text,
  result: text.optional(),
  wrong: z.array(text).min(2),
  because: text,
  spot: z.boolean().optional(),
  minor: z.boolean().optional(),
  proof: z
    .object({ language: z.string(), code: text, output: text, broken: text.optional() })
    .optional(),
});

const rewrite = rewriteFields
  .extend({ harmless: z.boolean().default(false) })
  .refine(
    ({ harmless, result }) => harmless === (result === undefined),
    'Give either a result or harmless: true',
  )
  .transform((edit): Break => rewriteFields.parse(edit));

const schemas = {
  query: tested
    .extend({
      languages: z.array(z.enum(GRAMMARS)).min(1),
      query: z.string().regex(/@hit(?![\w.-])/, 'Mark the place with @hit'),
      signal: z.enum(['mistake', 'use']).optional(),
      risk: z.enum(RISKS).optional(),
      fix: text.optional(),
      break: z.preprocess((value) => value && [value].flat(), z.array(rewrite).optional()),
    })
    .transform(({ break: breaks, ...rest }): CodeTrigger => ({
      kind: 'code',
      ...rest,
      ...(breaks && { breaks }),
    }))
    .superRefine((trigger, context) => {
      const refuse = (message: string) =>
        context.addIssue({ code: 'custom', path: ['break'], message });
      if (trigger.breaks && trigger.signal !== 'use') refuse('Only a use can be broken');
      for (const name of unknownCaptures(trigger)) refuse(`The query has no @${name}`);
    }),
  diagnostic: tested
    .extend({ diagnostic: z.object({ source: z.string(), codes: texts }) })
    .transform(({ diagnostic, ...rest }): Trigger => ({
      kind: 'diagnostic',
      ...rest,
      ...diagnostic,
    })),
  terminal: tested
    .extend({ terminal: z.string().min(1).refine(isPattern, 'Not a valid regular expression') })
    .transform(({ terminal, ...rest }): Trigger => ({
      kind: 'terminal',
      ...rest,
      pattern: terminal,
    })),
};

export function readTriggers(value: unknown, fileText: string, problems: Problem[]): Trigger[] {
  if (value === undefined || value === null) return [];
  const triggers: Trigger[] = [];
  for (const entry of Array.isArray(value) ? (value as unknown[]) : [value]) {
    const fields = z.record(z.string(), z.unknown()).catch({}).parse(entry);
    const id = text.catch('').parse(fields.id);
    const refuse = (message: string) =>
      problems.push({ line: lineOfTrigger(fileText, id), message: `Trigger "${id}": ${message}.` });
    const [schema, ...others] = Object.entries(schemas).filter(([key]) => key in fields);
    const result = others.length ? undefined : schema?.[1].safeParse(fields);
    if (!result) refuse('give exactly one of query, diagnostic and terminal');
    else if (!result.success) refuse(result.error.issues.map(describeIssue).join('; '));
    else if (triggers.some((trigger) => trigger.id === id)) refuse('this id is used twice');
    else triggers.push(result.data);
  }
  return triggers;
}

/** The line of a trigger's id or, failing that, of the list. */
export function lineOfTrigger(fileText: string, id: string): number {
  const lines = fileText.split('\n');
  const own = lines.findIndex((line) => /[\s{]id: *['"]?([^\s'",]+)/.exec(line)?.[1] === id);
  const list = lines.findIndex((line) => line.startsWith('triggers:'));
  return Math.max(own, list, 0) + 1;
}

function unknownCaptures({ query, fix = '', breaks = [] }: CodeTrigger): string[] {
  const known = new Set(query.match(/(?<=@)[\w.-]+/g));
  const groups = new Set(query.match(/(?<=\(\?<)\w+(?=>)/g));
  const templates = breaks.flatMap((edit) => [edit.with, edit.because, edit.result, ...edit.wrong]);
  const used = [
    ...breaks.flatMap(({ replace, through = replace }) => [replace, through]),
    ...placeholdersIn(fix),
    ...placeholdersIn(templates.join()).filter((name) => !groups.has(name)),
  ];
  return [...new Set(used)].filter((name) => !known.has(name));
}

function describeIssue(issue: z.core.$ZodIssue): string {
  return `${issue.path.join('.')}: ${issue.message}`;
}

function isPattern(source: string): boolean {
  try {
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}
