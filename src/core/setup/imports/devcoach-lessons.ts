import type { DevcoachLesson, Fields } from '../../../formats/exchange/devcoach';
import type { Card } from '../../../formats/library/types';
import { removeSecrets } from '../../../formats/secrets';
import { findItem } from '../../cards/library';
import { saveOwnCard } from '../../coach/own-card';
import { recordFeedback, recordTaught, setStarred, type TaughtCard } from '../../coach/taught';
import type { Context } from '../../context';

/** In devcoach the senior tip is the body's last paragraph, after this mark. */
const TIP_MARK = '\n\n💡 *Senior tip:* ';

/** The id that a taught card has in a backup. */
export function lessonIdOf({ id, extra }: TaughtCard): string {
  return typeof extra?.id === 'string' ? extra.id : id;
}

/** Makes a lesson a card that was taught at the lesson's time. No rule runs. */
export function importLesson(context: Context, lesson: DevcoachLesson, topic: string): boolean {
  const stamp = (kind: string) => ({
    id: `devcoach-${kind}-${lesson.id}`,
    instant: lesson.timestamp,
  });
  if (context.lines.hasEvent(stamp('taught').id)) return false;
  const card = cardFor(context, lesson, topic);
  const extra = {
    ...lesson.unknown,
    id: lesson.id,
    ...(lesson.topic_id !== topic && { topic_id: lesson.topic_id }),
  };
  const origin = {
    prompt: lesson.task_context ?? undefined,
    project: lesson.project ?? undefined,
    repository: lesson.repository ?? undefined,
    platform: lesson.repository_platform ?? undefined,
    branch: lesson.branch ?? undefined,
    commit: lesson.commit_hash ?? undefined,
    folder: lesson.folder ?? undefined,
    summary: lesson.summary ?? undefined,
  };
  recordTaught(context, card, { ...origin, extra }, stamp('taught'));
  if (lesson.feedback) recordFeedback(context, card, lesson.feedback, stamp('feedback'));
  if (lesson.starred) setStarred(context, card, { starred: true, ...stamp('star') });
  return true;
}

/** A taught card as devcoach writes a lesson. */
export function lessonOf(context: Context, taught: TaughtCard, topic: string): Fields {
  const item = findItem(context, taught.id)?.item;
  const card = item?.kind === 'card' ? item : undefined;
  return {
    id: taught.id,
    timestamp: new Date(taught.at).toISOString().replace(/\.\d+Z$/, 'Z'),
    topic_id: topic,
    categories: card?.tags ?? [],
    title: card?.title ?? taught.title,
    level: card?.level ?? taught.level,
    summary: taught.summary,
    body: [card?.why, card?.tip].filter(Boolean).join(TIP_MARK) || null,
    task_context: taught.prompt ?? null,
    project: taught.project ?? null,
    repository: taught.repository ?? null,
    branch: taught.branch ?? null,
    commit_hash: taught.commit ?? null,
    folder: taught.folder ?? null,
    repository_platform: taught.platform ?? null,
    starred: taught.starred,
    feedback: taught.feedback,
    ...taught.extra,
  };
}

/** A card that Etude itself exported is that card again, with its questions. */
function cardFor(context: Context, lesson: DevcoachLesson, topic: string): string {
  const known = findItem(context, lesson.id)?.item;
  if (known?.kind === 'card' && known.title === lesson.title && known.questions.length > 0)
    return known.id;

  const body = removeSecrets(lesson.body ?? '')
    .replace(/\r\n?/g, '\n')
    .trim();
  const [why = '', ...tips] = body.split(TIP_MARK);
  const hasTip = tips.length === 1 && !tips[0]?.includes('\n');
  const card: Card = {
    kind: 'card',
    id: lesson.id,
    title: oneLine(lesson.title),
    topic,
    level: lesson.level,
    category: 'pattern',
    summary: oneLine(lesson.summary ?? ''),
    tags: (lesson.categories ?? []).map(oneLine),
    // devcoach has its lessons written by a model, and nobody has run their claims.
    author: 'model',
    why: hasTip ? why : body,
    tip: hasTip ? tips.join('') : '',
    questions: [],
    triggers: [],
  };
  return saveOwnCard(context, card).id;
}

function oneLine(text: string): string {
  return removeSecrets(text)
    .replace(/\s*[\r\n]\s*/g, ' ')
    .trim();
}
