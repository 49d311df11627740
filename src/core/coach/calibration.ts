import {
  addNotebookEntries,
  removeNotebookEntries,
  type NotebookSection,
} from '../../formats/learner/notebook';
import type { Context } from '../context';
import { readEvents } from '../events';
import { findTopic, saveTopic } from '../topics/knowledge';
import { notebookOf, patchNotebook } from './notebook';
import { cardTaught, findTaught, type Feedback, type Teaching } from './records';

const ROUND = 10;
const HYPOTHESIS_LIFE = 20;
const HYPOTHESIS = /^`([^`]+)` — came up once/;

/** One topic's cards in a round, each with what the user said of it. */
type Seen = (Teaching & { feedback?: Feedback | null })[];

/** Runs after each card. At every tenth it looks back over the last ten. */
export function calibrate(context: Context): void {
  const cards = teachings(context);
  const last = cards.at(-1);
  if (last && cards.length % ROUND === 0) {
    const round = cards
      .slice(-ROUND)
      .map((card) => ({ ...card, feedback: findTaught(context, card.subject)?.feedback }));
    for (const topic of new Set(round.map((card) => card.topic))) {
      const seen = round.filter((card) => card.topic === topic);
      stepTopic(context, topic, seen, `calibration-${last.id}-${topic}`);
      noteTopic(context, topic, seen);
    }
  }
  dropHypotheses(context);
}

/** The tenth card had no answer when it was taught, so its round is looked at once more. */
export function calibrateAfterFeedback(context: Context, card: string): void {
  if (teachings(context).at(-1)?.subject === card) calibrate(context);
}

/** Drops Etude's own hypotheses on topics that are tracked now, or have not come up for long. */
export function dropHypotheses(context: Context): void {
  const recent = teachings(context).slice(-HYPOTHESIS_LIFE);
  const isSettled = (entry: string) => {
    const topic = HYPOTHESIS.exec(entry)?.[1];
    if (topic === undefined) return false;
    return findTopic(context, topic) !== undefined || !recent.some((card) => card.topic === topic);
  };
  patchNotebook(context, (text) => removeNotebookEntries(text, 'hypotheses', isSettled));
}

function stepTopic(context: Context, id: string, seen: Seen, eventId: string): void {
  const tracked = findTopic(context, id);
  if (!tracked || context.lines.hasEvent(eventId)) return;
  const confidence = tracked.confidence + stepAt(tracked.confidence, seen);
  if (confidence !== tracked.confidence) {
    saveTopic(context, { id, eventId, confidence, reason: 'calibration' });
  }
}

/** A round is slight evidence, so it moves a topic one step at most, and never to 0 or 10. */
function stepAt(confidence: number, seen: Seen): number {
  if (confidence === 10) return 0;
  const answers = seen.map(({ feedback }) => feedback);
  if (answers.every((answer) => answer === 'know')) return confidence < 9 ? 1 : 0;
  return seen.length >= 2 && answers.includes('dont_know') && confidence > 1 ? -1 : 0;
}

function noteTopic(context: Context, topic: string, seen: Seen): void {
  const note = (section: NotebookSection, text: string) => {
    const start = `\`${topic}\` — `;
    if (notebookOf(context)[section].some((entry) => entry.startsWith(start))) return;
    patchNotebook(context, (notebook) => addNotebookEntries(notebook, section, [start + text]));
  };
  const day = seen.at(-1)?.day ?? '';
  const unknown = seen.filter(({ feedback }) => feedback === 'dont_know');
  if (seen.length >= 3) note('patterns', `${seen.length} of the ten cards up to ${day}`);
  if (unknown.length >= 2) {
    note('focus', `did not know: ${unknown.map(({ title }) => title).join('; ')}`);
  }
  if (seen.length === 1 && !findTopic(context, topic))
    note('hypotheses', `came up once, on ${day}. Worth tracking?`);
}

function teachings(context: Context): Teaching[] {
  return readEvents(context, cardTaught).filter(({ via }) => via !== 'import');
}
