import * as z from 'zod';
import { counted } from '../../formats/words/counted';
import { durationText } from '../../formats/words/duration';
import { byDay, studyDay, studyDayOfWallTime } from '../calendar';
import { listCaptures, listOccurrences } from '../captures';
import { listTaught } from '../coach/taught';
import type { Context } from '../context';
import { readEvents } from '../events';
import { listResults } from '../practice/results';
import { questionReviewed } from '../review';
import { activePool } from '../review/pool';
import { KNOWLEDGE } from '../topics/knowledge';
import { cardOf } from './checks';
import { listTries } from './own-code';
import { groupBy, within, type Scope } from './range';
import { reviewables } from './reviewed';
import { confidenceChanges } from './confidence';
import { measureCards } from './stick';
import { readStudy, type Block } from './study';
import { readThemes } from './themes';
import { readTopics, type Topics } from './topics';

/** A mark on a chart: what it shows, and of which days and topic. */
export const markSchema = z.object({
  of: z.enum([
    'study',
    'recall',
    'due',
    'confidence',
    'results',
    'error',
    'stick',
    'struggle',
    'own-code',
  ]),
  fromDay: z.iso.date().default('0001-01-01'),
  toDay: z.iso.date().default('9999-12-31'),
  topic: z.string().max(500).optional(),
  /** The activity, capture, card or theme. */
  name: z.string().max(20_000).optional(),
});
export type Mark = z.input<typeof markSchema>;

/** What a row opens: a file of the learning folder, a card or a capture. */
export interface Target {
  kind: 'file' | 'card' | 'capture';
  id: string;
}

interface Row {
  day: string;
  title: string;
  detail: string;
  target?: Target;
}

interface Lookup {
  context: Context;
  topics: Topics;
  mark: Scope & { name?: string };
  /** Whether a record is of the mark's days and topic. It may name its topic by id or by folder. */
  isMarked: (record: { day: string; topic: string }) => boolean;
}

const MOST_ROWS = 200;

const READERS: Record<Mark['of'], (lookup: Lookup) => Row[]> = {
  study: studyRows,
  recall: recallRows,
  due: dueRows,
  confidence: confidenceRows,
  results: resultRows,
  error: errorRows,
  stick: stickRows,
  struggle: struggleRows,
  'own-code': ownCodeRows,
};

/** The records behind a mark, the newest first. */
export function listRecords(context: Context, { of, ...mark }: z.output<typeof markSchema>) {
  const topics = readTopics(context);
  const isMarked: Lookup['isMarked'] = ({ day, topic }) =>
    within(mark)({ day, topic: topics.folder(topic) });
  const rows = READERS[of]({ context, topics, mark, isMarked }).sort(byDay).reverse();
  return { count: rows.length, rows: rows.slice(0, MOST_ROWS) };
}

/** With an activity's name, only its sessions. Otherwise the results and the cards too. */
function studyRows(lookup: Lookup): Row[] {
  if (lookup.mark.name !== undefined) return sessionRows(lookup);
  const taught = listTaught(lookup.context)
    .filter(lookup.isMarked)
    .map(({ id, day, title }) => ({ day, title, detail: 'card', target: cardTarget(id) }));
  return [...sessionRows(lookup), ...resultRows(lookup), ...taught];
}

function sessionRows({ context, topics, mark }: Lookup): Row[] {
  const { blocks, time } = readStudy(context, topics);
  const isOfKind = (kind: string) => mark.name === undefined || kind === mark.name;
  const spent = time.filter(within(mark)).filter(({ kind }) => isOfKind(kind));
  const places = new Set(spent.map(({ day, topic }) => `${day} ${topic}`));
  // A session that ran past the rollover is filed under the day on which it began.
  const reaches = ({ day, end, topic }: Block) =>
    places.has(`${day} ${topic}`) ||
    (end !== undefined && places.has(`${studyDayOfWallTime(context, end)} ${topic}`));
  return blocks
    .filter((block) => (mark.name === undefined && within(mark)(block)) || reaches(block))
    .map(({ day, topic, lesson, minutes, start, activities, file }) => ({
      day,
      title: lesson || topics.nameOf(topic),
      detail: [start?.slice(11), durationText(minutes), activities.join(', ')]
        .filter(Boolean)
        .join(' · '),
      target: { kind: 'file', id: file },
    }));
}

function resultRows({ context, mark, isMarked }: Lookup): Row[] {
  return listResults(context, { fromDay: mark.fromDay, toDay: mark.toDay })
    .filter(isMarked)
    .map(({ day, topic, kind, title, score, total, edges, file }) => {
      const reached = edges.map(({ subject, level }) => `${subject} L${level}`);
      const detail = [kind, ...(total ? [`${score} of ${total}`] : []), ...reached].join(' · ');
      const id = file ?? `topics/${topic}/progress/log.md`;
      return { day, title, detail, target: { kind: 'file', id } };
    });
}

function recallRows({ context, mark, isMarked }: Lookup): Row[] {
  const cards = reviewables(context);
  const { fromDay, toDay } = mark;
  const reviews = readEvents(context, questionReviewed, { fromDay, toDay }).filter(
    (review) => review.occasion === 'due' && isMarked(review),
  );
  const firsts = new Map(reviews.toReversed().map((each) => [each.day + each.subject, each]));
  return [...groupBy([...firsts.values()], ({ subject }) => cardOf(subject))].map(([id, own]) => ({
    day: own[0]?.day ?? '',
    title: cards.get(id)?.title ?? id,
    detail: `${own.filter(({ rating }) => rating !== 'again').length} of ${own.length} remembered`,
    target: cards.has(id) ? cardTarget(id) : undefined,
  }));
}

function ownCodeRows({ context, topics, mark }: Lookup): Row[] {
  return listTries(context, topics)
    .filter(within(mark))
    .map(({ day, title, card, correct, isFirst, file, line }) => ({
      day,
      title,
      detail: `${correct ? 'right' : 'missed'} ${isFirst ? 'at the first try' : 'later'} · ${file}:${line}`,
      target: card === undefined ? undefined : cardTarget(card),
    }));
}

function dueRows({ context, isMarked }: Lookup): Row[] {
  const today = studyDay(context);
  const due = activePool(context).filter(
    ({ memory, dueOn, topic }) => memory && isMarked({ day: dueOn < today ? today : dueOn, topic }),
  );
  return [...groupBy(due, ({ card }) => card)].map(([id, own]) => ({
    day: own[0]?.dueOn ?? today,
    title: own[0]?.title ?? id,
    detail: counted(own.length, 'question'),
    target: cardTarget(id),
  }));
}

function confidenceRows({ context, topics, mark }: Lookup): Row[] {
  return confidenceChanges(context, topics)
    .filter(within(mark))
    .map(({ day, topic, from, to, reason }) => ({
      day,
      title: `${topics.nameOf(topic)}: ${from === null ? `added at ${to}` : `${from} to ${to}`}`,
      detail: reason,
      target: { kind: 'file', id: KNOWLEDGE },
    }));
}

function errorRows({ context, mark: { name } }: Lookup): Row[] {
  const capture = listCaptures(context, { kind: 'error' }).find(({ id }) => id === name);
  if (!capture) return [];
  const { id, title, lastSeen = '', project } = capture;
  const seen = listOccurrences(context).filter((each) => each.capture === id);
  return (seen.length > 0 ? seen : [{ day: lastSeen, project }]).map(({ day, project = '' }) => {
    return { day, title, detail: project, target: { kind: 'capture', id } };
  });
}

function stickRows({ context, mark: { name } }: Lookup): Row[] {
  const measured = measureCards(context).find(({ card }) => card === name);
  if (!measured) return [];
  const { card, title, taught, unit } = measured;
  const sides = { before: 'before the card', setAside: 'not counted', after: 'after the card' };
  const hitRows = (['before', 'setAside', 'after'] as const).flatMap((side) =>
    measured[side]
      .filter(({ hits }) => hits > 0)
      .map(({ day, hits, exposure }) => ({
        day,
        title: `Seen ${counted(hits, 'time')}${unit === 'lines' ? ` in ${counted(exposure, 'changed line')}` : ''}`,
        detail: sides[side],
      })),
  );
  return [...hitRows, { day: taught, title, detail: 'card met', target: cardTarget(card) }];
}

function struggleRows({ context, topics, mark: { name } }: Lookup): Row[] {
  const { struggles } = readThemes(context);
  const mentions = struggles.find(({ theme }) => theme === name)?.mentions ?? [];
  return mentions.map(({ day, text, topic, file }) => {
    return { day, title: text, detail: topics.nameOf(topic), target: { kind: 'file', id: file } };
  });
}

/** An entry that is still fuzzy is reviewed like a card, but has none to open. */
function cardTarget(id: string): Target | undefined {
  return id.startsWith('fuzzy:') ? undefined : { kind: 'card', id };
}
