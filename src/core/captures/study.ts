import { UserError } from '../../calls/errors';
import { readAnswer, readCode, type Capture } from '../../formats/captures/capture';
import type { Card } from '../../formats/library/types';
import { writeCard } from '../../formats/library/write-card';
import { writeFence } from '../../formats/markdown';
import { ruleTextOf, stepsOf } from '../../formats/captures/promotion';
import { removeSecrets } from '../../formats/secrets';
import { shorten } from '../../formats/words/shorten';
import { shortHash, slugOf, topicIdOf } from '../../formats/words/slug';
import { addToBacklog, findPending } from '../backlog';
import { markRead } from '../cards/studying';
import type { Context } from '../context';
import { noteCopy } from '../projects/copies';
import { projectOf } from '../projects/identity';
import { folderOf, requireCapture, textAt, VAULT, type ListedCapture } from './records';

const MOST_POINTS = 4;
const SHOWN_LINES = 12;

/** Returns the item's title. A capture that is on the backlog already is not added again. */
export function addCaptureToBacklog(context: Context, { id }: { id: string }): string {
  const capture = requireCapture(context, id);
  const { kind, title: subject, tags, area } = capture;
  const title = kind === 'error' ? `Understand "${subject}"` : subject;
  const pending = findPending(context, title);
  if (pending) return pending.title;
  const text = addToBacklog(context, { title, gap: tags[0] ?? area }).title;
  noteCopy(context, { path: 'backlog.md', text }, sourceOf(capture));
  return text;
}

/** Makes a card with one question from a capture's fix, puts it into review and returns its path. */
export function addCaptureToReview(context: Context, { id }: { id: string }): string {
  const capture = requireCapture(context, id);
  const text = removeSecrets(textAt(context, capture.path));
  const answer = readAnswer(text, capture.kind);
  if (answer === '')
    throw new UserError(`${capture.id} has no fix yet, so its question would have no answer.`);
  const card: Card = {
    kind: 'card',
    id: cardIdOf(capture),
    title: shorten(capture.title, 100),
    topic: topicIdOf(capture.tags[0] ?? capture.area),
    level: 'mid',
    category: capture.kind === 'error' ? 'pitfall' : 'pattern',
    summary: shorten(ruleTextOf(answer), 200),
    tags: capture.tags,
    why: answer,
    tip: '',
    triggers: [],
    questions: [
      {
        kind: 'explain',
        id: 'recall',
        prompt: promptOf(capture, text),
        rubric: stepsOf(answer).slice(0, MOST_POINTS).map(ruleTextOf),
        hints: [],
        explanation: '',
      },
    ],
  };
  const path = `cards/${card.id}.md`;
  // The user may have reworded the card since.
  if (context.documents.read(path) === undefined) {
    const header = { capture: capture.id, project: capture.project };
    context.documents.write(path, writeCard(card, header));
    noteCopy(context, { path }, sourceOf(capture));
  }
  markRead(context, card.id);
  return path;
}

/** A capture in a workspace's own vault belongs to that workspace, whatever its header says. */
function sourceOf(capture: ListedCapture) {
  if (capture.path.startsWith(VAULT)) return projectOf(capture);
  return { folder: folderOf(capture.path).slice(0, -VAULT.length) };
}

/** Ids repeat between vaults, so the time of logging is part of it. */
export function cardIdOf({ id, logged = '' }: Capture): string {
  return `${slugOf(id)}-${shortHash(logged)}`;
}

function promptOf({ kind, title, tags, area }: ListedCapture, text: string): string {
  if (kind === 'error') {
    const lines = (readCode(text, 'Error') || title).split('\n');
    const from = Math.max(0, lines.findIndex((line) => line.includes(title.slice(0, 30))) - 2);
    return `You have met this error before. What fixes it?\n\n${writeFence(lines.slice(from, from + SHOWN_LINES).join('\n'), 'text')}`;
  }
  const happened = readCode(text, 'What happened');
  // A learning's title is often its answer, so the question starts from the situation.
  const situation = happened
    ? writeFence(happened.split('\n').slice(0, SHOWN_LINES).join('\n'), 'text')
    : `It was about ${tags.join(', ') || area}, and began "${title.split(' ').slice(0, 3).join(' ')}…"`;
  return `What did you learn here?\n\n${situation}`;
}
