import { createInterface } from 'node:readline';
import { counted } from '../../formats/words/counted';
import {
  answerOf,
  isRight,
  rowsAsText,
  type Step,
  type StudyQuestion,
} from '../../formats/code/study';
import type { Call } from '../../service/api';
import type { OpenStudy } from '../../service/study/open-studies';
import { printable } from '../output';

/** Gives undefined once the input has ended. */
type Read = (prompt: string) => Promise<string | undefined>;

const say = (text: string) => console.log(printable(`${text}\n`));

export function headingOf({ title, files, lines, agent, notes }: OpenStudy): string {
  const size = `${counted(lines, 'line')} of code in ${counted(files, 'file')}`;
  return [`${title} (${size}${agent ? `, written with ${agent}` : ''})`, ...notes].join('\n');
}

export function stepAsText(step: Step): string {
  if (step.kind === 'line') return step.prompt;
  const options = step.options.map((option, index) => `  ${index + 1}) ${option}`);
  const hint = step.kind === 'several' ? ' Name all that apply.' : '';
  return [step.prompt + hint, ...options].join('\n');
}

/** Asks each question, records the answers, and returns the tally in words. */
export async function askInTerminal(call: Call, study: OpenStudy): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const typed = terminal[Symbol.asyncIterator]();
  const read: Read = async (prompt) => {
    terminal.setPrompt(prompt);
    terminal.prompt();
    const line = (await typed.next()).value as string | undefined;
    // Ctrl+C and Ctrl+D leave the cursor behind the prompt.
    if (line === undefined) console.log();
    return line?.trim();
  };
  const tally = { asked: 0, right: 0 };
  const inWords = () => `${tally.right} of ${tally.asked} right.\n`;
  try {
    say(headingOf(study));
    for (const question of study.stops.flatMap((stop) => stop.questions)) {
      const ids = { study: study.id, question: question.id };
      const picks = await askQuestion(question, read);
      if (!picks) return inWords();
      const result = await call('study.answer', { ...ids, picks });
      say(`${question.explanation}\n${question.title}. ${question.lesson}`);
      const next = await read('Enter goes on. If this question is wrong, type "wrong": ');
      if (next?.toLowerCase() === 'wrong') await call('study.withdraw', ids);
      else if (result !== 'withdrawn') {
        tally.asked++;
        tally.right += Number(result.correct);
      }
      if (next === undefined) return inWords();
    }
    const summary = await read(
      'In two sentences, what does this change do and what could go wrong?\n> ',
    );
    const doubts = summary === undefined ? '' : await read('What are you still unsure of?\n> ');
    await call('study.finish', { study: study.id, summary, doubts });
    return inWords();
  } finally {
    terminal.close();
  }
}

async function askQuestion({ file, rows, steps }: StudyQuestion, read: Read) {
  say(`\n${file}\n${rowsAsText(rows)}`);
  const picks: number[][] = [];
  for (const step of steps) {
    say(stepAsText(step));
    const picked = await askStep(step, read);
    if (!picked) return undefined;
    picks.push(picked);
    say(isRight(step, picked) ? 'Right.' : `The answer is: ${answerOf(step)}`);
  }
  return picks;
}

async function askStep(step: Step, read: Read): Promise<number[] | undefined> {
  const wanted = step.kind === 'line' ? 'Line' : 'Number';
  for (;;) {
    const text = await read(`${wanted}, or ? if you do not know: `);
    if (text === undefined) return undefined;
    if (text === '?') return [];
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    if (numbers.length === 0) continue;
    if (step.kind === 'line') return numbers;
    if (numbers.every((number) => step.options[number - 1]))
      return numbers.map((number) => number - 1);
  }
}
