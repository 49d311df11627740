import { LANGUAGES, languageOf, type Grammar } from '../../formats/code/languages';
import { parsableOf, type Parsable } from '../../formats/code/parsable';
import { shortHash } from '../../formats/words/slug';
import type { StudyQuestion } from '../../formats/code/study';
import type { Syntax } from '../grammars';

/** A file that is being asked about. */
export interface Subject {
  file: string;
  lines: string[];
  syntax: Syntax;
}

const SHEBANGS: [Grammar, RegExp][] = [
  ['python', /^#!.*[/ ]python[\d.]*(\s|$)/],
  ['javascript', /^#!.*[/ ]node(\s|$)/],
  ['bash', /^#!.*[/ ](ba)?sh(\s|$)/],
];

/** A file's code, in the language that its name tells, or else its shebang. */
export function parsableOrScript(file: string, text: string): Parsable | undefined {
  if (languageOf(file)) return parsableOf(file, text);
  const grammar = SHEBANGS.find(([, shebang]) => shebang.test(text))?.[0];
  return grammar && { grammar, text };
}

/** What a question says of its place. */
export function placeOf({ file, lines, syntax }: Subject, idea: string, line: number) {
  const nearby = lines.slice(line - 1, line + 1).map((text) => text.trim());
  const { fences, topic } = LANGUAGES[syntax.grammar];
  return {
    id: shortHash([idea, file, ...nearby].join('\n')),
    idea,
    file,
    line,
    language: fences[0] ?? '',
    topic: languageOf(file)?.topic ?? topic,
  } satisfies Partial<StudyQuestion>;
}
