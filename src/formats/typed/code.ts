import type { Language } from '../code/languages';
import {
  codeMarks,
  isLiteral,
  plainCharacters,
  readingsOf,
  SENTENCE,
  wrappingQuotes,
  type Peel,
} from './readings';

/** The code on each side of a gap, and what its language forgives. */
export interface Gap {
  before: string;
  after: string;
  rules: Language['code'];
}

const MOST_CONTEXT = 200;
const TOKEN = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\p{L}\p{M}\p{N}_]+|[^]/gu;
const NAMED =
  /^(?:use |using |add |call )?(?:the )?(.+?)(?: (?:method|function|keyword|flag|option|modifier|operator|class|clause))?$/i;

/** Whether the typed text is this answer, alone or with some of the code around the gap. */
export function fillsGap(typed: string, answer: string, gap: Gap): boolean {
  const expected = plainCharacters(answer);
  const name: Peel = (text) => NAMED.exec(text)?.[1] ?? text;
  const peels = [...SENTENCE, name, codeMarks];
  if (!couldBeString(expected, gap)) peels.push(wrappingQuotes);
  // A method is often named as its documentation does: `Array.prototype.at()`.
  if (gap.before.endsWith('.')) peels.push((text) => text.replace(/^\w+\.prototype\./, ''));
  if (gap.after.startsWith('(')) peels.push((text) => text.replace(/\(\)$/, ''));

  const keysOf = (text: string) => tokensOf(plainCharacters(text), gap.rules);
  const before = gap.before.slice(-MOST_CONTEXT).split('\n').at(-1) ?? '';
  const after = gap.after.slice(0, MOST_CONTEXT).split('\n')[0] ?? '';
  const wanted = keysOf(expected).join('\0');
  const starts = cutsOf(before).map((cut) => before.slice(cut));
  const ends = cutsOf(after).map((cut) => after.slice(0, cut));
  const size = (text: string) => plainCharacters(text).replace(/\s/g, '').length;
  const endBySize = new Map(ends.map((end) => [size(end), end]));
  return readingsOf(plainCharacters(typed), peels).some((reading) => {
    const given = keysOf(reading).join('\0');
    const spare = size(reading) - size(expected);
    return (
      given === wanted ||
      starts.some((start) => {
        const end = endBySize.get(spare - size(start));
        return end !== undefined && keysOf(start + expected + end).join('\0') === given;
      })
    );
  });
}

/** If the answer could be a string, quotes around it change the code, and do not just cite it. */
function couldBeString(answer: string, { before, after }: Gap): boolean {
  if (isLiteral(answer) || answer.includes('$')) return true;
  const isVariable = `${before} ${after}`.split(/\W+/).includes(answer.split('.')[0] ?? '');
  return !before.endsWith('.') && (isVariable || answer.length === 1);
}

/** The places at which a line can be cut without splitting a word. */
function cutsOf(line: string): number[] {
  const starts = [...line.matchAll(/[\p{L}\p{N}_]+|[^]/gu)].map(({ index }) => index);
  return [...starts, line.length];
}

function tokensOf(code: string, { quotes, caseMatters, spacesMatter }: Gap['rules']): string[] {
  return (code.match(TOKEN) ?? []).flatMap((token) => {
    if (/^\s$/.test(token)) return spacesMatter ? ' ' : [];
    if (!/^['"]/.test(token)) return caseMatters ? token : token.toLowerCase();
    return quotes === 'same' ? `'${token.slice(1, -1)}` : token;
  });
}
