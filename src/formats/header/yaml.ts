import matter from 'gray-matter';
import { Lexer, parse, Parser } from 'yaml';
import { messageOf } from '../../calls/errors';
import { isDeeperThan } from '../files/json';

export type YamlResult =
  | { kind: 'read'; fields: Record<string, unknown> }
  | { kind: 'invalid' | 'refused'; message: string };

const DEEPEST = 64;
const TOO_DEEP = `The header is nested more than ${DEEPEST} levels deep.`;
const OPTIONS = { uniqueKeys: false, prettyErrors: false, logLevel: 'error' } as const;

/**
 * The only caller of gray-matter. Its defaults evaluate `---js` and cache results, so it gets
 * options, a fence of our own that names no language, and `yaml` as its engine.
 */
export function readYaml(source: string): YamlResult {
  if (isTooNested(source)) return { kind: 'refused', message: TOO_DEEP };
  try {
    const yaml = (mapping: string) => parse(`${mapping}\n`, OPTIONS) as object;
    const { data } = matter(`---\n${source}\n---\n`, { engines: { yaml } });
    // The mapping of the keys is itself one level.
    if (isDeeperThan(data, DEEPEST + 1)) return { kind: 'refused', message: TOO_DEEP };
    return { kind: 'read', fields: JSON.parse(JSON.stringify(data)) as Record<string, unknown> };
  } catch (error) {
    const message = messageOf(error);
    if (!/excessive alias/i.test(message)) return { kind: 'invalid', message };
    return { kind: 'refused', message: 'The header has too many YAML aliases (an alias bomb).' };
  }
}

/** Building the values recurses, and a stack overflow there can end the whole process. */
function isTooNested(source: string): boolean {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    // The document, the mapping of the keys and the innermost value are on the stack too.
    if (parser.stack.length > DEEPEST + 3) return true;
  }
  return false;
}
