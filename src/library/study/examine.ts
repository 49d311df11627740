import type { Node } from '@vscode/tree-sitter-wasm';
import type { Card } from '../../formats/library/types';
import type { StudyQuestion } from '../../formats/code/study';
import { isTest, testLinesOf } from '../../formats/code/tests';
import { withSyntax, type Syntax } from '../grammars';
import type { Matcher, SyntaxHit } from '../triggers';
import { breakQuestion } from './breaks';
import { callSiteAt, referencesInFile } from './call-sites';
import { callersQuestion } from './callers';
import { hunksOf } from './hunks';
import { linesReplaced, madeBreakQuestion } from './made-breaks';
import { mistakeQuestion } from './mistakes';
import { changedSignatures, mayAffectCallers, type Signature } from './signatures';
import { parsableOrScript, type Subject } from './subject';
import { traceQuestions } from './traced';

export interface ChangedCode {
  file: string;
  text: string;
  /** Empty for a new file. */
  before: string;
  /** The lines to ask about, counted from 1. */
  changed: number[];
}

export interface Examiner {
  matcher: Matcher;
  cardOf(id: string): Card | undefined;
  /** True when the real code is open beside the page, so that no line can be hidden. */
  isInSight: boolean;
  withoutTraces?: boolean;
}

export interface Examined {
  questions: StudyQuestion[];
  hits: { card: string; file: string; line: number; signal: 'use' | 'mistake' }[];
  signatures: Signature[];
  /** Whether the parser stumbled over a changed line. */
  hasError: boolean;
}

/** More places of one idea in one file would never be asked. */
const MOST_OF_A_CARD = 4;

export function withSubject<Result>(
  file: string,
  text: string,
  work: (subject: Subject) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const code = parsableOrScript(file, text);
  if (!code) return Promise.resolve(undefined);
  return withSyntax(code, (syntax) => work({ file, syntax, lines: text.split('\n') }));
}

/** Every question that can be asked about the changed lines of one file. */
export function examineCode(code: ChangedCode, examiner: Examiner): Promise<Examined | undefined> {
  return withSubject(code.file, code.text, async (subject) => {
    const { syntax, lines } = subject;
    const changed = new Set(code.changed);
    const hits = examiner.matcher.matchSyntax(syntax, code.changed);
    const fromCards = cardQuestions(subject, hits, changed, examiner);

    const isInTest = testLinesOf(code.file, lines);
    const isTraced = !examiner.withoutTraces && !isTest(code.file);
    const hunks = isTraced && code.before ? hunksOf(code.before.split('\n'), lines) : [];
    const shipped = code.changed.filter((line) => !isInTest(line));
    const replaced = linesReplaced(hunks);
    const madeBreaks = (old: Syntax) =>
      examiner.matcher.matchSyntax(old, replaced).map((hit) => {
        const card = hit.owner.breaks && examiner.cardOf(hit.owner.hit.card);
        return card && madeBreakQuestion(subject, { old, hunks }, hit, card);
      });
    const compare = (old?: Syntax) => ({
      made: old ? madeBreaks(old) : [],
      signatures: old && hunks.some(mayAffectCallers) ? changedSignatures(subject, old) : [],
      traced: isTraced
        ? traceQuestions(subject, shipped, code.before ? { hunks, root: old?.root } : undefined)
        : [],
    });
    // Parsing the old text costs as much as the new, and mere additions have no use for it.
    const needsOld =
      hunks.some(({ removed }) => removed.texts.length > 0) || hunks.some(mayAffectCallers);
    const before = needsOld ? parsableOrScript(code.file, code.before) : undefined;
    const { made, signatures, traced } = before ? await withSyntax(before, compare) : compare();
    const fromCallers = signatures.map((signature) =>
      callersQuestion(
        signature,
        referencesInFile(syntax, signature).flatMap(
          (at) => callSiteAt(subject, at, signature) ?? [],
        ),
      ),
    );

    return {
      questions: [
        ...made,
        ...fromCards,
        ...fromCallers,
        ...traced.filter(({ line }) => !isInTest(line)),
      ]
        .filter((question) => question !== undefined)
        .flatMap((question) => (isInTest(question.line) ? inTest(question, examiner) : question)),
      hits: hits.map(({ owner, line }) => ({
        card: owner.hit.card,
        file: code.file,
        line,
        signal: owner.signal ?? 'mistake',
      })),
      signatures,
      hasError: stumblesIn(syntax.root).some(({ startPosition }) =>
        changed.has(startPosition.row + 1),
      ),
    };
  });
}

/** Where the parser skipped text, or made up a token that was missing. */
function stumblesIn(root: Node): Node[] {
  const faulty = root.hasError ? [root] : [];
  for (const { children } of faulty) {
    for (const child of children) if (child?.hasError) faulty.push(child);
  }
  return faulty.filter(({ isError, isMissing }) => isError || isMissing);
}

/** For each card, one question on its mistakes and a few on its uses. */
function cardQuestions(
  subject: Subject,
  hits: SyntaxHit[],
  changed: Set<number>,
  examiner: Examiner,
) {
  const isMinor = ({ owner }: SyntaxHit) => Number(owner.breaks?.every(({ minor }) => minor));
  return [...new Set(hits.map(({ owner }) => owner.hit.card))].flatMap((id) => {
    const card = examiner.cardOf(id);
    if (!card) return [];
    const own = hits.filter(({ owner }) => owner.hit.card === id);
    const mistakes = own.filter(({ owner }) => owner.signal !== 'use');
    const uses = own.filter(({ owner }) => owner.breaks).sort((a, b) => isMinor(a) - isMinor(b));
    return [
      mistakeQuestion(subject, mistakes, card),
      ...uses
        .slice(0, MOST_OF_A_CARD)
        .map((hit) => breakQuestion(subject, hit, card, { ...examiner, changed })),
    ];
  });
}

/** In a test, only a question about testing is what a reviewer would ask. */
function inTest(question: StudyQuestion, examiner: Examiner): StudyQuestion[] {
  const { topic, card = '', source, risk } = question;
  if (topic === 'testing' || examiner.cardOf(card)?.tags[0] === 'testing') return [question];
  // To panic is how a Rust test fails, so an edit that only brings a panic does no harm there.
  if (source === 'break' && topic === 'rust' && risk === 'errors') return [];
  return [{ ...question, isMinor: true }];
}
