import * as z from 'zod';
import { addDays, studyDay } from '../calendar';
import { MINUTE } from '../minute';
import { findItem } from '../cards/library';
import type { Context } from '../context';
import { defineEvent, readEvents, recordEvent } from '../events';
import { isLeftToEtude } from '../topics/confidence';
import { findTopic, knowledgeOf, saveTopic } from '../topics/knowledge';
import { dropHypotheses } from './calibration';
import { isTopicMuted } from './mutes';
import { cardTaught, listTaught } from './records';
import { nearestGroup } from './relations';

const SIGHTINGS = 'coach.sightings';
const RECENT_DAYS = 14;
/** Saves that are closer together than this are one sighting. */
const APART = 60 * MINUTE;

export const familiarity = z.enum(['fluent', 'unsure', 'new']);
const lowestConfidence = { fluent: 6, unsure: 4, new: 2 };

/** The subject is the topic. */
const trackingDeclined = defineEvent<object>('topic.declined', z.object({}));

/** The last two times at which each topic that is not on the map showed in the work. */
type Sightings = Record<string, number[]>;

export function noteSightings(context: Context, topics: string[]): void {
  const sightings = new Map(recentSightings(context));
  for (const topic of topics.filter((id) => !findTopic(context, id))) {
    const last = sightings.get(topic)?.slice(-1) ?? [];
    if (last.every((instant) => context.now - instant >= APART)) {
      sightings.set(topic, [...last, context.now]);
    }
  }
  context.state.set(SIGHTINGS, sightings.size > 0 ? Object.fromEntries(sightings) : undefined);
}

/** Topics that are not on the map, and had a card lately or showed in the work twice. */
export function topicsToTrack(context: Context): string[] {
  if (knowledgeOf(context).topics.length === 0) return [];
  const fromDay = addDays(studyDay(context), -RECENT_DAYS);
  const taught = readEvents(context, cardTaught, { fromDay }).filter(({ via }) => via !== 'import');
  const sighted = recentSightings(context).filter(([, instants]) => instants.length >= 2);
  const topics = new Set([...taught.map(({ topic }) => topic), ...sighted.map(([topic]) => topic)]);
  return [...topics].filter((topic) => mayOfferTracking(context, topic));
}

/** Only someone who keeps a map is asked to add to it. */
export function mayOfferTracking(context: Context, subject: string): boolean {
  return (
    knowledgeOf(context).topics.length > 0 &&
    isLeftToEtude(context, subject) &&
    !isTopicMuted(context, subject) &&
    readEvents(context, trackingDeclined, { subject }).length === 0
  );
}

/** Each familiarity spans two confidences. The topic gets the upper if its last card was known. */
export function trackTopic(context: Context, id: string, level: z.infer<typeof familiarity>) {
  const [last] = listTaught(context, { topic: id });
  const confidence = lowestConfidence[level] + Number(last?.feedback === 'know');
  const tags = last && findItem(context, last.id)?.item.tags;
  const group = nearestGroup(context, id, tags);
  const topic =
    findTopic(context, id) ?? saveTopic(context, { id, confidence, group, reason: 'user' });
  dropHypotheses(context);
  return topic;
}

export function declineTracking(context: Context, subject: string): void {
  recordEvent(context, trackingDeclined, { subject, id: `declined-${subject}` });
}

function recentSightings(context: Context): [string, number[]][] {
  const since = context.now - RECENT_DAYS * 24 * 60 * MINUTE;
  return Object.entries(context.state.get<Sightings>(SIGHTINGS) ?? {})
    .map(([topic, instants]): [string, number[]] => [topic, instants.filter((at) => at > since)])
    .filter(([, instants]) => instants.length > 0);
}
