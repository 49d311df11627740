import type { z } from 'zod';
import { listBacklog } from '../core/backlog';
import { requireItem, requireQuestion } from '../core/cards/library';
import { storablePlace } from '../core/coach/taught';
import type { Context } from '../core/context';
import { studyDay } from '../core/calendar';
import { indexOfMilestone } from '../core/lessons/milestones';
import { closedLessons, activeLesson, keyOf, requireActiveLesson } from '../core/lessons/records';
import { stepsOf } from '../core/lessons/steps';
import type { askSchema } from '../core/tutor/asks';
import type { Job } from '../core/tutor/jobs';
import { UserError } from '../calls/errors';
import type { Lesson } from '../formats/lessons/lesson';
import type { Question } from '../formats/library/types';
import { removeSecretsFromAll } from '../formats/secrets';
import { topicIdOf } from '../formats/words/slug';
import { instructionsFor, type Kind } from './instructions';
import { describeLearner } from './learner';
import { clip, fact, list, quote, section, type Subject } from './material';
import { sizeOf } from './room';

type Ask<Name = string> = z.output<typeof askSchema> & { kind: Name };

const MOST_LISTED = 40;

/** Writes the prompt for a subject. `room` is the bytes that the whole request may have. */
export function prepareJob(context: Context, ask: Ask, subject: Subject, room: number): Job {
  const { label, topic, parts, target } = subject;
  const learner = describeLearner(context, topic, learnerRoom(ask, room));
  return {
    label: clip(label, 120),
    instructions: instructionsFor(kindOf(ask)),
    material: `${learner}\n\n${section('The work', parts)}`,
    target,
  };
}

/** The bytes that are left for the work, beside the instructions and the learner. */
export function workRoom(ask: Ask, room: number): number {
  const headings = 100;
  return room - sizeOf(instructionsFor(kindOf(ask))) - learnerRoom(ask, room) - headings;
}

/** The bytes for describing the learner: few, where the work itself needs the room. */
function learnerRoom(ask: Ask, room: number): number {
  const isOnWork = ['change', 'explanation', 'followUp', 'followUpOnCode'].includes(kindOf(ask));
  return Math.max(room * (isOnWork ? 0.05 : 0.4), 200);
}

function kindOf(ask: Ask): Kind {
  if (ask.kind === 'followUp' && 'study' in ask.about) return 'followUpOnCode';
  return ask.kind === 'card' && ask.folder ? 'change' : ask.kind;
}

/** The titles that a suggestion must not repeat, the most recent first. */
export function knownLessons(context: Context): string[] {
  const lessons = [activeLesson(context), ...closedLessons(context).map(({ value }) => value)];
  const backlog = listBacklog(context).toSorted((a, b) => Number(a.done) - Number(b.done));
  return [...new Set([...backlog, ...lessons].flatMap((each) => each?.title ?? []))];
}

/** Looks up what an ask is about, where none of the user's files has to be read for it. */
export function subjectOf(
  context: Context,
  ask: Ask<'card' | 'plan' | 'milestone' | 'ideas' | 'hint' | 'grade'>,
): Subject {
  switch (ask.kind) {
    case 'card':
      return cardSubject(context, ask);
    case 'plan':
      return planSubject(context);
    case 'milestone':
      return milestoneSubject(context, ask);
    case 'ideas':
      return ideasSubject(context);
    case 'hint':
      return hintSubject(context, ask);
    case 'grade':
      return gradeSubject(context, ask);
  }
}

function cardSubject(context: Context, ask: Ask<'card'>): Subject {
  const { file, line } = ask;
  // An error often repeats a value that only the code shows to be a secret.
  const { code, error } = removeSecretsFromAll({ code: ask.code, error: ask.error });
  const topic = ask.topic ? topicIdOf(ask.topic) : undefined;
  const name = file?.split(/[\\/]/).at(-1);
  const about = [error?.trim() && 'an error', code?.trim() && 'your code', topic].find(Boolean);
  if (!about) throw new UserError('A card needs a topic, some code or an error.');
  const prompt = `You asked the tutor about ${about}${error ? `: ${clip(error, 300)}` : '.'}`;
  const place = storablePlace({ prompt, snippet: code, file, line });
  const news = `only what changed in the half year before ${studyDay(context)}. If you know of nothing so recent, take the latest change that you are sure of, and name its version`;
  return {
    label: `A card on ${about}`,
    topic,
    parts: [
      fact('Topic', topic),
      fact('Teach', ask.onlyNew ? news : undefined),
      fact('File', name),
      quote('Code', code, ask.language),
      quote('Error', error),
    ],
    target: { kind: 'card', topic, origin: { ...place, asked: true } },
  };
}

function planSubject(context: Context): Subject {
  const lesson = requireActiveLesson(context);
  const steps = stepsOf(context, lesson);
  const kept = lesson.milestones.filter(({ done }, index) => done || steps[index]);
  const titles = kept.map(({ title }) => title);
  return {
    label: `A plan for ${lesson.title}`,
    topic: lesson.topicId,
    parts: [...describeLesson(lesson), list('Milestones that must stay', titles, MOST_LISTED)],
    target: { kind: 'plan' },
  };
}

function milestoneSubject(context: Context, ask: Ask<'milestone'>): Subject {
  const lesson = requireActiveLesson(context);
  const index = indexOfMilestone(lesson, ask);
  const { title } = ask;
  const plan = lesson.milestones.map((each) => `${each.title}${each.done ? ' (done)' : ''}`);
  return {
    label: `A card for ${title}`,
    topic: lesson.topicId,
    parts: [
      ...describeLesson(lesson),
      list('Its milestones', plan, MOST_LISTED),
      fact('The milestone to teach', title),
    ],
    target: { kind: 'milestone', topic: lesson.topicId, lesson: keyOf(lesson), index, title },
  };
}

function ideasSubject(context: Context): Subject {
  const fuzzy = closedLessons(context).flatMap(({ value }) => value.stillFuzzy);
  return {
    label: 'Ideas for lessons',
    parts: [
      list('Still fuzzy', fuzzy, 10),
      list('Already listed or taken', knownLessons(context), MOST_LISTED) ||
        'Nothing is listed or taken yet.',
    ],
    target: { kind: 'ideas' },
  };
}

function hintSubject(context: Context, ask: Ask<'hint'>): Subject {
  const subject = (item: { title: string; topic: string }, asked: string[]): Subject => ({
    label: `A hint for ${item.title}`,
    topic: item.topic,
    parts: [
      ...asked,
      quote('Their attempt', ask.attempt),
      list('Earlier hints', ask.earlier.slice(-5), 5),
    ],
    target: { kind: 'hint' },
  });
  if (ask.question === undefined) {
    const exercise = requireItem(context, 'exercise', ask.item);
    return subject(exercise, [quote('The exercise', exercise.task, 'markdown')]);
  }
  const card = requireItem(context, 'card', ask.item);
  const question = requireQuestion(card, ask.question);
  return subject(card, [
    quote('The question', question.prompt, 'markdown'),
    describeChoices(question),
    quote('Its explanation, which they must not be told', question.explanation, 'markdown'),
  ]);
}

function gradeSubject(context: Context, ask: Ask<'grade'>): Subject {
  const card = requireItem(context, 'card', ask.item);
  const question = requireQuestion(card, ask.question);
  if (question.kind !== 'explain') throw new UserError('This question has no rubric.');
  if (ask.text.trim() === '') throw new UserError('Write your answer first.');
  const rubric = question.rubric.map((point, index) => `${index + 1}. ${point}`).join('\n');
  return {
    label: `Grading for ${card.title}`,
    topic: card.topic,
    parts: [
      quote('The question', question.prompt, 'markdown'),
      quote('The rubric', rubric),
      quote('Their answer', ask.text),
    ],
    target: { kind: 'grade', rubric: question.rubric },
  };
}

function describeLesson(lesson: Lesson): string[] {
  return [
    fact('Lesson', lesson.title),
    fact('Style', lesson.style),
    fact('One sitting', `${lesson.sessionMinutes} minutes`),
    list('Still fuzzy', lesson.stillFuzzy, 10),
  ];
}

function describeChoices(question: Question): string {
  if ('code' in question) return quote('Its code', question.code.text, question.code.language);
  if (question.kind !== 'choice') return '';
  const options = question.options.map(({ text }) => text);
  return list('Its options', options, 10);
}
