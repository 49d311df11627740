import { nowLines } from '../../core/status/lines';
import { counted } from '../../formats/words/counted';
import type { Call } from '../../service/api';

interface Reply {
  /** Markdown. */
  text: string;
  buttons: { title: string; command: string; arguments?: unknown[] }[];
}

const MOST_CARDS = 3;
const FILLER = new Set(
  'a about an and how in is me of on something teach the to what why'.split(' '),
);

/** What `@etude` answers. It needs no model: the buttons lead to pages that check the answers. */
export function chatReply(call: Call, request: { command?: string; prompt: string }) {
  const [first = ''] = lowerCaseWords(request.prompt);
  const command = request.command ?? first;
  if (command === 'quiz') return quiz(call);
  if (command === 'status' || command === '') return status(call);
  return teach(call, request.prompt);
}

async function status(call: Call): Promise<Reply> {
  const text = bullets(nowLines(await call('status.get')));
  return { text, buttons: [{ title: 'Show Insights', command: 'etude.showInsights' }] };
}

async function quiz(call: Call): Promise<Reply> {
  const { total } = await call('review.due');
  const takeQuiz = { title: 'Take a Quiz', command: 'etude.takeQuiz' };
  if (total === 0) {
    const text = 'Nothing is due. A quiz finds where your knowledge of a topic ends.';
    return { text, buttons: [takeQuiz] };
  }
  const text = `You have ${counted(total, 'question')} to review today.`;
  return { text, buttons: [{ title: 'Review', command: 'etude.review' }, takeQuiz] };
}

async function teach(call: Call, prompt: string): Promise<Reply> {
  const wanted = lowerCaseWords(prompt).filter((word) => !FILLER.has(word));
  if (wanted.length === 0) {
    const text = 'Name a subject, or let Etude choose from the open file and your topics.';
    return { text, buttons: [{ title: 'Teach Me Something', command: 'etude.teachMeSomething' }] };
  }
  const found = (await call('cards.library'))
    .filter(({ kind }) => kind === 'card')
    .map((card) => {
      const words = lowerCaseWords(`${card.title} ${card.topic} ${card.summary}`);
      return { ...card, matches: wanted.filter((word) => words.includes(word)).length };
    })
    .filter(({ matches }) => matches * 2 >= wanted.length)
    .sort((a, b) => b.matches - a.matches)
    .slice(0, MOST_CARDS);
  if (found.length === 0) {
    const text = 'No card is about that. You can plan a lesson on any subject.';
    return { text, buttons: [{ title: 'Start Lesson', command: 'etude.startLesson' }] };
  }
  const lines = found.map(({ title, topic, level }) => `${title} (${topic}, ${level})`);
  return {
    text: bullets(lines),
    buttons: found.map(({ id, title }) => ({ title, command: 'etude.openCard', arguments: [id] })),
  };
}

function lowerCaseWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A Markdown list. A title from a file must not become a link or an image in the chat. */
function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line.replace(/[\\`*_[\]<>!]/g, '\\$&')}`).join('\n');
}
