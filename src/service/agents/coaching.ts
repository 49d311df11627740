import { resolve } from 'node:path';
import * as z from 'zod';
import { readBriefing } from '../../core/agents/briefing';
import { quizOffered, rateLimit } from '../../core/coach/limit';
import { isTopicMuted } from '../../core/coach/mutes';
import type { Context } from '../../core/context';
import { readEvents, recordEvent } from '../../core/events';
import { indexOfMilestone, milestoneName, type MilestoneName } from '../../core/lessons/milestones';
import { keyOf, requireActiveLesson } from '../../core/lessons/records';
import { isDisabledAt } from '../../core/projects';
import { studiedChanges } from '../../core/study/records';
import type { Target } from '../../core/tutor/jobs';
import { acceptReply } from '../../tutor/accept';
import type { Findings } from '../../tutor/findings';
import { cardReply, readReply } from '../../tutor/replies';
import { describeProject } from '../git';
import type { Host } from '../host';
import { stackAt } from '../setup/stack';
import { openStudy, type OpenStudy } from '../study/open-studies';
import type { Target as StudyTarget } from '../study/target';
import type { Control } from '../task';
import { checkClaims, isSecondTry } from '../tutor/checking';

export const inFolder = z.object({ folder: z.string().transform((path) => resolve(path)) });

export const newCard = inFolder.extend({
  card: z.unknown(),
  asked: z.boolean().default(false),
  prompt: z.string().optional(),
  file: z.string().optional(),
  line: z.int().min(1).optional(),
  snippet: z.string().optional(),
  milestone: milestoneName.optional(),
});

export async function brief(host: Host, { folder }: { folder: string }, { signal }: Control) {
  const isDisabled = host.read((context) => isDisabledAt(context, folder));
  const stack = await stackAt(host, [folder], signal);
  return { ...host.read((context) => readBriefing(context, stack)), disabledHere: isDisabled };
}

/** The limit is asked again in the transaction that takes its slot, so two agents cannot share one. */
export async function logCard(host: Host, given: z.infer<typeof newCard>, { signal }: Control) {
  const { card, folder, file, milestone, ...place } = given;
  const { title, topic, level, questions } = readReply(cardReply, card);
  const refuse = (context: Context) =>
    given.asked || milestone ? undefined : refusalAt(context, folder, topic);
  const early = host.read(refuse);
  if (early) return { logged: false as const, ...early };

  const project = await describeProject(folder);
  const origin = { ...place, ...project, file: file && resolve(folder, file) };
  const target: Target = milestone
    ? host.read((context) => milestoneTarget(context, milestone))
    : { kind: 'card', origin };
  const isLastTry = () => isSecondTry(host, title);
  const findings = await checkClaims(target, card, { isLastTry, signal });
  return host.write((context) => {
    const refusal = refuse(context);
    if (refusal) return { logged: false as const, ...refusal };
    const outcome = acceptReply(context, target, card, findings);
    const id = 'card' in outcome ? outcome.card : undefined;
    const fates = questions.map((question) => fateOf(question.id, findings));
    return { logged: true as const, card: id, topic, level, questions: fates };
  });
}

function milestoneTarget(context: Context, name: MilestoneName): Target {
  const lesson = requireActiveLesson(context);
  const index = indexOfMilestone(lesson, name);
  const { title } = name;
  return { kind: 'milestone', topic: lesson.topicId, lesson: keyOf(lesson), index, title };
}

function fateOf(question: string, { ran, refuted }: Findings) {
  if (refuted.includes(question)) return 'dropped';
  return ran.includes(question) ? 'run' : 'not run';
}

/** Why nothing may be offered unasked just now, if there is a reason. */
function refusalAt(context: Context, folder: string, topic?: string) {
  if (isDisabledAt(context, folder)) return { reason: 'disabled-here' };
  if (topic !== undefined && isTopicMuted(context, topic)) return { reason: 'muted' };
  const { allowed, reason, nextAt } = rateLimit(context);
  return allowed ? undefined : { reason, nextAt };
}

/** Whether an agent may offer, unasked, to quiz the user on a change. A yes takes a card's slot. */
export async function offerQuiz(host: Host, target: StudyTarget, { signal }: Control) {
  const early = host.read((context) => refusalAt(context, target.folder));
  if (early) return { offered: false as const, ...early };
  const study = await openStudy(host, target, signal);
  // As for a card, the limit is asked again where its slot is taken.
  return host.write((context) => {
    const refusal = refusalAt(context, target.folder) ?? quizRefusal(context, study);
    if (refusal) return { offered: false as const, ...refusal };
    recordEvent(context, quizOffered, { subject: study.record.change });
    const questions = study.stops.flatMap((stop) => stop.questions).length;
    return { offered: true as const, title: study.title, questions };
  });
}

function quizRefusal(context: Context, { stops, record: { change } }: OpenStudy) {
  const topics = stops.flatMap(({ questions }) => questions.map(({ topic }) => topic));
  if (topics.length === 0) return { reason: 'nothing-to-ask' };
  if (topics.every((topic) => isTopicMuted(context, topic))) return { reason: 'muted' };
  const isKnown =
    readEvents(context, quizOffered, { subject: change }).length > 0 ||
    studiedChanges(context).some((studied) => studied.change === change);
  return isKnown ? { reason: 'offered-or-studied' } : undefined;
}
