import * as z from 'zod';
import { writeFence } from '../markdown';
import { fillsGap, type Gap } from '../typed/code';
import { differenceOf } from '../typed/difference';
import { isSameOutput } from '../typed/output';
import { plainCharacters } from '../typed/readings';
import { answerText, type QuestionKind } from './kind';
import { labelled } from './parts';

const EXACT = ['case', 'all'] as const;

/** Set when the form of the answer is the point: its letter case, or every character. */
export interface Exactness {
  exact?: (typeof EXACT)[number];
}

type TypedKind<Part> = QuestionKind<Part, { text: string }, Exactness, { text: string }>;

/** What sets one kind of typed question apart from another. */
interface Particulars<Part> extends Pick<TypedKind<Part>, 'read' | 'write' | 'claims'> {
  /** The first is the one that is shown. */
  accepted(part: Part): string[];
  /** The code around the answer, if the answer is code too. */
  gapIn?(prompt: string): Gap | undefined;
}

/** A kind whose answer is typed. Its form is forgiven, unless an `Exact:` line says otherwise. */
export function typedKind<Part extends Exactness>(kind: Particulars<Part>): TypedKind<Part> {
  return {
    read(blocks) {
      const reading = kind.read(blocks);
      const [line] = labelled(blocks, 'Exact');
      if (typeof reading === 'string' || !line) return reading;
      const exact = EXACT.find((each) => each === line.value.toLowerCase());
      if (!exact) return `"Exact:" must be ${EXACT.join(' or ')}.`;
      return { part: { ...reading.part, exact }, used: [...reading.used, line.block] };
    },
    write: (part, style) =>
      kind.write(part, style).concat(part.exact ? `Exact: ${part.exact}` : []),
    claims: kind.claims,
    present: ({ exact }) => (exact ? { exact } : {}),
    answer: z.object({ text: answerText }),
    judge(question, { text }) {
      const { prompt, exact } = question;
      const code = kind.gapIn?.(prompt);
      const caseMatters = exact !== undefined || code?.rules.caseMatters === true;
      const isRight = (expected: string) => {
        if (exact === 'all') return isExactly(text, expected);
        if (!code) return isSameOutput(text, { output: expected, prompt, caseMatters });
        return fillsGap(text, expected, { ...code, rules: { ...code.rules, caseMatters } });
      };
      const accepted = kind.accepted(question);
      if (accepted.some(isRight)) return { correct: true };
      const [expected = ''] = accepted;
      const inContent =
        exact === 'all' ? undefined : contentDifference(text, expected, caseMatters);
      const inForm = () => differenceOf(text, expected, (token) => token.replace('\n', ' '));
      return { correct: false, difference: inContent ?? inForm() };
    },
    reveal: (part) => ({ text: kind.accepted(part)[0] ?? '' }),
    describeShown: () => '',
    describeRight: ({ text }) => writeFence(text),
    describeAnswer: ({ text }) => text,
  };
}

/** Gives nothing when the two differ only in spaces, quotes and separators. */
function contentDifference(text: string, expected: string, caseMatters: boolean) {
  const difference = differenceOf(text, expected, (token) => {
    const plain = plainCharacters(token).replace(/[,;|'"`]/, '');
    return caseMatters ? plain : plain.toLowerCase();
  });
  const isMarked = [...difference.typed, ...difference.expected].some(({ differs }) => differs);
  return isMarked ? difference : undefined;
}

/** The field has one line, so a line break may be typed as a space or a comma. */
function isExactly(text: string, expected: string): boolean {
  const lines = expected.trim().split(/\r?\n/);
  return ['\n', ' ', ',', ', '].some((separator) => lines.join(separator) === text.trim());
}
