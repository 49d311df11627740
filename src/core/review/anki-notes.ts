import type { AnkiNote } from '../../formats/exchange/anki.entry';
import { plainMarkdown } from '../../formats/markdown/plain-text';
import { kindOf } from '../../formats/questions/kinds';
import { presentQuestion, revealAnswer } from '../cards/answers';
import type { Context } from '../context';
import { contentOf } from './asking';
import { activePool, everyQuestion } from './pool';

/** Every question under review as a front and a back. */
export function ankiNotes(context: Context): AnkiNote[] {
  return activePool(context)
    .flatMap(everyQuestion)
    .map((item) => {
      const { question, card } = contentOf(context, item);
      const asked = presentQuestion(question, item.key);
      const { right, explanation } = revealAnswer(question);
      return {
        guid: `etude:${item.key}`,
        front: paragraphs(asked.prompt, kindOf(asked).describeShown(asked)),
        back: paragraphs(
          kindOf(right).describeRight(right),
          explanation,
          card?.why && `From the card: ${plainMarkdown(card.title)}`,
        ),
        tags: ['etude', item.topic],
      };
    });
}

function paragraphs(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
