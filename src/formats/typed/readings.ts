/** Takes off one thing that may be around an answer, or gives the text back as it is. */
export type Peel = (text: string) => string;

const SUBJECT =
  "i|i'd|think|guess|believe|say|so|it|it'll|this|that|the|my|code|program|script|query|last|line|" +
  'answer|output|result|total|count|value|we|you|will|would|should|first|still|always|just|only';
const VERB =
  "prints?|printed|outputs|logs|returns|shows|gives|reports|says|is|are|it's|its|" +
  '(?<= )(?:output|log|return|show|give|report|say|get|be)|' +
  'there (?:is|are)|think|guess|just|only';
// A closed list, so that "not 4", "more than 4" and "3 or 4" never pass for 4.
const LEAD_IN = new RegExp(
  `^(?:(?:${SUBJECT}),? ){0,6}(?:(?:${VERB})(?: out| just| only| first)?(?:: ?| )|(?:answer|output|result) ?[:=] ?)`,
  'i',
);
const REMARK =
  /(?:,| -{1,2})? \(?(?:(?:because|since) .*|(?:is|are|gets) printed|(?:each )?on (?:separate|different|two|three|four|its own|their own) lines?|one (?:per|a) line|in (?:that|this) order|i think)\)?$/i;

/** The characters that a keyboard, a phone or a pasted page puts in place of the plain ones. */
export function plainCharacters(text: string): string {
  return text
    .replace(/[‘’‚‛′´]/g, "'")
    .replace(/[“”„‟″«»]/g, '"')
    .normalize('NFKC')
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replaceAll('\u2014', '--')
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '))
    .trim();
}

/** Every way to read the text: as it is, and with each combination of the peels, in order. */
export function readingsOf(text: string, peels: Peel[]): string[] {
  return peels.reduce(
    (readings, peel) => [...new Set(readings.flatMap((each) => [each, peel(each).trim() || each]))],
    [text],
  );
}

export const endPunctuation: Peel = (text) => text.replace(/(?:\.{3}|[.!?;,])$/, '');

export const remark: Peel = (text) => text.replace(REMARK, '');

/** What makes a sentence of an answer: "It prints 4, because…". */
export const SENTENCE: Peel[] = [endPunctuation, remark, (text) => text.replace(LEAD_IN, '')];

/** The marks of a code span or fence, which is how people quote code in a chat. */
export const codeMarks: Peel = (text) =>
  /^```(?:\w*\n)?([^]*)```$/.exec(text)?.[1] ?? /^`([^`]*)`$/.exec(text)?.[1] ?? text;

export const wrappingQuotes: Peel = (text) =>
  /^(?:"([^"]*)"|'([^']*)')$/.exec(text)?.[0].slice(1, -1) ?? text;

/** Whether quotes around the text would make it another type of value. */
export function isLiteral(text: string): boolean {
  return /^(?:-?\d+(?:\.\d+)?|true|false|null|nil|none|undefined|nan)$/i.test(text);
}
