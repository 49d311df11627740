import { addDays, byDay, studyDay } from '../calendar';
import { questionKey } from '../cards/library';
import { cardRead, questionAnswered } from '../cards/studying';
import type { Context } from '../context';
import { eventStamp, readEvents } from '../events';
import { readMemories, type Memory } from './memory';
import { questionReviewed, questionSuspended, type Occasion } from './reviews';
import { targetRetention } from './settings';
import {
  cardOutlines,
  fuzzyKind,
  looseText,
  outlinesStamp,
  type CardOutline,
  type FuzzyEntry,
} from './sources';

/** A question that the user has met, and where it stands today. */
export interface Item {
  key: string;
  /** The card's id, or the key of an entry that has no card. Siblings share it. */
  card: string;
  title: string;
  topic: string;
  /** When it was read, or last marked as fuzzy. */
  since: string;
  isFuzzy: boolean;
  isSuspended: boolean;
  memory?: Memory;
  dueOn: string;
  /** What an answer now would be. */
  occasion: Occasion;
}

type Source = Pick<Item, 'key' | 'card' | 'title' | 'topic' | 'since' | 'isFuzzy'>;

/** The questions of every card that was read, and what is still fuzzy. */
export function readPool(context: Context): readonly Item[] {
  const { lines, documents, settings } = context;
  const today = studyDay(context);
  const met = [
    outlinesStamp(context),
    documents.stamp(fuzzyKind),
    eventStamp(context, cardRead),
  ].join(' ');
  const history = [questionReviewed, questionSuspended, questionAnswered].map((kind) =>
    eventStamp(context, kind),
  );
  return lines.remember(
    'review:pool',
    [met, today, targetRetention(settings), ...history].join(' '),
    () =>
      poolOn(
        context,
        today,
        lines.keep('review:sources', met, () => readSources(context)),
      ),
  );
}

export function activePool(context: Context, topic?: string): Item[] {
  return readPool(context).filter(
    (item) => !item.isSuspended && (topic === undefined || item.topic === topic),
  );
}

function poolOn(context: Context, today: string, sources: Source[]): Item[] {
  const memories = readMemories(context);
  const suspended = new Set(readEvents(context, questionSuspended).map(({ subject }) => subject));
  const answers = readEvents(context, questionAnswered, { fromDay: today, toDay: today });
  const knownToday = new Set(answers.filter(({ correct }) => correct).map((each) => each.subject));

  return sources.map((source) => {
    const memory = memories.get(source.key);
    // To ask what was just answered on its card would test nothing.
    const firstOn = knownToday.has(source.key) ? addDays(today, 1) : today;
    const dueOn = memory ? dueDay(source, memory) : firstOn;
    const occasion = occasionOf(today, dueOn, memory);
    const { key, card, title, topic, since, isFuzzy } = source;
    const isSuspended = suspended.has(key);
    return { key, card, title, topic, since, isFuzzy, isSuspended, memory, dueOn, occasion };
  });
}

function readSources(context: Context): Source[] {
  const outlines = cardOutlines(context);
  const sources = new Map<string, Source>();
  const addCard = (outline: CardOutline, since: string, marks: Pick<Source, 'isFuzzy'>) => {
    const { id: card, title, topic, questions } = outline;
    for (const question of questions) {
      const key = questionKey(card, question);
      sources.set(key, { key, card, title, topic, since, isFuzzy: marks.isFuzzy });
    }
  };

  for (const { subject, day } of readEvents(context, cardRead)) {
    const outline = outlines.get(subject);
    if (outline) addCard(outline, day, { isFuzzy: false });
  }
  const entries = fuzzyEntries(context);
  const asking = entries.length > 0 ? [...outlines.values()].filter(hasQuestions) : [];
  const byTitle = new Map(asking.map((outline) => [looseText(outline.title), outline]));
  for (const { key, text, topic, day } of entries) {
    const outline = byTitle.get(looseText(text));
    if (outline) addCard(outline, day, { isFuzzy: true });
    else sources.set(key, { key, card: key, title: text, topic, since: day, isFuzzy: true });
  }
  return [...sources.values()];
}

function hasQuestions({ questions }: CardOutline): boolean {
  return questions.length > 0;
}

/** Oldest first, so that the latest mention wins. */
function fuzzyEntries(context: Context): FuzzyEntry[] {
  const entries = context.documents.records(fuzzyKind).map(({ value }) => value);
  return entries.sort(byDay);
}

/** Marking something as fuzzy brings it forward, until it has been reviewed since. */
function dueDay({ isFuzzy, since }: Source, { reviewedOn, dueOn }: Memory): string {
  if (!isFuzzy || since < reviewedOn || since >= dueOn) return dueOn;
  return since === reviewedOn ? addDays(since, 1) : since;
}

function occasionOf(today: string, dueOn: string, memory: Memory | undefined): Occasion {
  if (dueOn <= today) return memory ? 'due' : 'new';
  return memory?.needsRetry ? 'retry' : 'practice';
}
