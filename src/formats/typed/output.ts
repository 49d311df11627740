import {
  codeMarks,
  endPunctuation,
  isLiteral,
  plainCharacters,
  readingsOf,
  remark,
  SENTENCE,
  wrappingQuotes,
  type Peel,
} from './readings';

/** A word, a number, a symbol, or a string whose quotes matter, with what stands before it. */
interface Atom {
  text: string;
  gap: 'none' | 'space' | 'separator';
}

const TOKEN =
  /(?<![\p{L}\p{N}])(?:'[^'\n]*'|"[^"\n]*"|`[^`\n]*`)(?![\p{L}\p{N}])|\\n|->|[\p{L}\p{M}\p{N}_]+|[^]/gu;
const SEPARATOR = /^(?:[,;|\n]|\\n)$/;
/** Between the parts of a typed answer, these are separators too, unless the output has them. */
const CONNECTOR = /^(?:and|then|followed|by|newline|->|[→⏎↵/&.:])$/i;
const [OPENING, CLOSING] = [/^[([{]$/, /^[)\]}]$/];
const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const COUNTS = new Map(Object.entries({ none: '0', never: '0', once: '1', twice: '2' }));

const thousands: Peel = (text) =>
  text.replace(/(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)/g, (number) => number.replaceAll(',', ''));
const numberWord: Peel = (text) =>
  NUMBERS.includes(text.toLowerCase()) ? String(NUMBERS.indexOf(text.toLowerCase())) : text;
const countWord: Peel = (text) => COUNTS.get(text.toLowerCase()) ?? text.replace(/^all /i, '');
const statusName: Peel = (text) =>
  /^(?:HTTP )?([1-5]\d\d)(?: [A-Za-z ]+)?$/.exec(text)?.[1] ?? text;

/** Whether the typed text says what was printed. `prompt` tells which units may follow a number. */
export function isSameOutput(
  typed: string,
  { output, prompt, caseMatters }: { output: string; prompt: string; caseMatters: boolean },
): boolean {
  const fold = (text: string) => (caseMatters ? text : text.toLowerCase());
  const expected = plainCharacters(output);
  const counting = /^-?[\d.]+$/.test(expected) ? numberPeels(prompt) : [];
  const peels = [...SENTENCE, codeMarks, wrappingQuotes, endPunctuation, thousands, ...counting];
  const readings = readingsOf(plainCharacters(typed), peels);
  if (expected === '') return readings.some((text) => /^(?:nothing|no output|''|"")?$/i.test(text));

  if (counting.length === 0 && namesOtherString(remark(typed), expected, prompt)) return false;

  // After a number, as in `3!`, the mark is more likely to be what the code added.
  const wanted = readingsOf(expected, [(text) => text.replace(/(?<=\p{L})[.!?]$/u, '')]).map(
    (text) => atomsOf(fold(text)),
  );
  return readings.some((reading) => wanted.some((atoms) => says(fold(reading), atoms)));
}

/** In code that can print "then" or "first", such a word is part of the answer and no filler. */
function namesOtherString(typed: string, expected: string, prompt: string): boolean {
  const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{L}+/gu));
  const [given, wanted] = [wordsOf(typed), wordsOf(expected)];
  const strings = [...prompt.toLowerCase().matchAll(/(['"])(\p{L}{2,})\1/gu)];
  return strings.some(([, , word = '']) => given.has(word) && !wanted.has(word));
}

function says(text: string, wanted: Atom[]): boolean {
  const given = atomsOf(text);
  if (follows(given, wanted)) return true;
  if (isWrapped(wanted)) {
    // One item without its brackets is not a list of one.
    const items = wanted.slice(1, -1);
    const isList = items.some(({ gap }, index) => index > 0 && gap !== 'none');
    return isList && !isWrapped(given) && follows(atomsOf(`[${text}]`).slice(1, -1), items);
  }
  const items = isWrapped(given) ? text.slice(1, -1) : text;
  const unquoted = atomsOf(items, (content) => content.trim() !== '');
  return follows(atomsOf(items), wanted) || follows(unquoted, wanted);
}

/** The same atoms in the same order, with nothing split that was joined, or joined that was split. */
function follows(given: Atom[], wanted: Atom[]): boolean {
  let next = 0;
  let isAfterConnector = false;
  for (const [index, atom] of given.entries()) {
    const target = wanted[next];
    if (!target) return false;
    if (atom.text === target.text) {
      const gaps = [isAfterConnector ? 'separator' : atom.gap, target.gap];
      const isAtBracket = OPENING.test(atom.text) || CLOSING.test(wanted[next - 1]?.text ?? '');
      if (next > 0 && !isAtBracket && gaps.includes('none') && gaps.includes('separator'))
        return false;
      isAfterConnector = false;
      next++;
    } else {
      // `5.6` and `5/6` are one value each.
      const isJoined =
        atom.text.length === 1 && given[index + 1]?.gap === 'none' && /[/.:]/.test(atom.text);
      if (next === 0 || isJoined || !CONNECTOR.test(atom.text)) return false;
      isAfterConnector = true;
    }
  }
  return next === wanted.length;
}

function atomsOf(text: string, dropsQuotes = areQuotesForm): Atom[] {
  const atoms: Atom[] = [];
  let gap: Atom['gap'] = 'none';
  let depth = 0;
  let previous = '';
  for (const [token] of text.matchAll(TOKEN)) {
    if (SEPARATOR.test(token)) {
      // Two commas in a row hold an empty value.
      if (token === previous && /[,|]/.test(token)) atoms.push({ text: '"', gap: 'separator' });
      gap = 'separator';
    } else if (token === ' ') {
      if (gap === 'none') gap = 'space';
      continue;
    } else {
      const content = /^['"`]./.test(token) ? token.slice(1, -1) : undefined;
      if (content === undefined) atoms.push({ text: token, gap });
      else if (!dropsQuotes(content, depth)) atoms.push({ text: `"${content}`, gap });
      else
        for (const [index, atom] of atomsOf(content).entries())
          atoms.push(index ? atom : { ...atom, gap });
      depth += Number(OPENING.test(token)) - Number(CLOSING.test(token));
      gap = 'none';
    }
    previous = token;
  }
  return atoms;
}

/** Whether a string's quotes can be ignored. Those of `['1']`, `['a b']` and `' a'` cannot. */
function areQuotesForm(content: string, depth: number): boolean {
  if (isLiteral(content) || /^$|^[\s,;|([{]|[\s,;|]$/.test(content)) return false;
  return depth === 0 || !/[\s,;|()[\]{}]/.test(content);
}

/** Whether the bracket that opens it is the one that ends it. */
function isWrapped(atoms: Atom[]): boolean {
  let depth = 0;
  const end = atoms.findIndex(
    ({ text }) => (depth += Number(OPENING.test(text)) - Number(CLOSING.test(text))) <= 0,
  );
  return end > 0 && end === atoms.length - 1;
}

/** "4 rows" for "How many rows…", and "four". */
function numberPeels(prompt: string): Peel[] {
  const singular = (word: string) => word.toLowerCase().replace(/ies$/, 'y').replace(/s$/, '');
  const counted =
    /how many ((?:\p{L}+ ?){1,3})/iu.exec(prompt)?.[1]?.split(' ').map(singular) ?? [];
  if (/percent/i.test(prompt)) counted.push('%', 'percent');
  const unit: Peel = (text) => {
    const [, number, words = ''] = /^(-?[\d.,]+|[a-z]+ ) ?([\p{L}% ]+)$/iu.exec(text) ?? [];
    const isCounted = words.split(' ').every((word) => counted.includes(singular(word)));
    return number && isCounted ? number : text;
  };
  const peels = [unit, numberWord];
  // Elsewhere `None` is a value of its own, and no way of saying 0.
  if (/how (many|often)/i.test(prompt)) peels.push(countWord);
  if (/\bstatus\b/i.test(prompt)) peels.push(statusName);
  return peels;
}
