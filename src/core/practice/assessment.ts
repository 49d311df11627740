import { UserError } from '../../calls/errors';
import { slugOf } from '../../formats/words/slug';
import { overruled, presentQuestion, revealAnswer, type Answer } from '../cards/answers';
import { requireItem } from '../cards/library';
import type { Context } from '../context';
import { findTopic } from '../topics/knowledge';
import { examItems, examRecord, examScores } from './exam';
import { nextQuizItem, quizLength, quizOutcome, quizRecord } from './quiz';
import { correctResult, examResult, quizResult, recordResult, type Assessed } from './recording';
import { listResults } from './results';
import {
  readSitting,
  saveSitting,
  verdictOf,
  type Answered,
  type Item,
  type SittingName,
} from './sittings';

export type AssessmentView = ReturnType<typeof viewAssessment>;

/** Where an exam and a quiz differ. */
interface Rules {
  title: string;
  topic: string;
  length: number;
  /** What is left to ask after these answers. */
  waiting(answered: Answered[], planned: Item[], seed: string): Item[];
  resultOf(answered: Answered[]): Assessed;
}

/** An exam or quiz as its page shows it. No answer is in it until the last question is done. */
export function viewAssessment(context: Context, name: SittingName) {
  const { title, topic, length } = rulesOf(context, name);
  const { seed = '', answered = [], waiting = [] } = readSitting(context, name) ?? {};
  const [current] = waiting;
  const isOver = !current && answered.length > 0;
  const isExam = name.kind === 'exam';
  const earlier = { topic: slugOf(topic), kind: name.kind, name: isExam ? name.id : undefined };
  const confidence = findTopic(context, topic)?.confidence ?? null;
  return {
    ...{ title, topic, seed },
    position: answered.length,
    length: current && isExam ? answered.length + waiting.length : length,
    current: current ? presentQuestion(current.question, seed) : null,
    last: listResults(context, earlier).at(-1) ?? null,
    exam: isOver && isExam ? examScores(answered) : null,
    quiz: isOver && !isExam ? { ...quizOutcome(context, topic, answered), confidence } : null,
    marked: (isOver ? answered : []).map((each) => ({
      title: each.cardTitle,
      question: presentQuestion(each.question, seed),
      answer: each.answer,
      shown: verdictOf(each),
    })),
  };
}

/** One that is under way goes on. */
export function beginAssessment(context: Context, name: SittingName): void {
  if (readSitting(context, name)?.waiting.length) return;
  const rules = rulesOf(context, name);
  const seed = context.newId();
  const waiting = rules.waiting([], [], seed);
  if (waiting.length === 0) throw new UserError(`There are too few questions on "${rules.title}".`);
  saveSitting(context, { ...name, title: rules.title }, { seed, answered: [], waiting });
}

/** `position` makes a double press, or a second window, answer a question only once. */
export function answerAssessment(
  context: Context,
  { position, answer, ...name }: SittingName & { position: number; answer?: Answer },
): void {
  const sitting = readSitting(context, name);
  const [current, ...planned] = sitting?.waiting ?? [];
  if (!sitting || !current || position !== sitting.answered.length) return;
  const given = { ...current, answer };
  // An answer that does not fit its question is refused here, and not at the end.
  verdictOf(given);
  const { title, ...rules } = rulesOf(context, name);
  const answered = [...sitting.answered, given];
  const waiting = rules.waiting(answered, planned, sitting.seed);
  const recorded = waiting.length === 0 ? recordResult(context, rules.resultOf(answered)) : {};
  saveSitting(context, { ...name, title }, { ...sitting, answered, waiting, ...recorded });
}

/** "I Was Right", on the result page. It corrects all that was written of the result. */
export function overruleAssessment(
  context: Context,
  { position, ...name }: SittingName & { position: number },
): void {
  const sitting = readSitting(context, name);
  const given = sitting?.answered[position];
  if (!sitting?.file || !given) throw new UserError('This result can no longer be changed.');
  if (verdictOf(given).correct) return;
  overruled(verdictOf(given));
  const rules = rulesOf(context, name);
  const answered = sitting.answered.with(position, { ...given, isOverruled: true });
  saveSitting(context, { ...name, title: rules.title }, { ...sitting, answered });
  correctResult(context, sitting.file, rules.resultOf(sitting.answered), rules.resultOf(answered));
}

/** The rubric that the user marks their explanation against. */
export function revealRubric(context: Context, name: SittingName) {
  const question = readSitting(context, name)?.waiting[0]?.question;
  if (question?.kind !== 'explain') throw new UserError('The answers come at the end.');
  return revealAnswer(question);
}

export function discardAssessment(context: Context, name: SittingName): void {
  saveSitting(context, { ...name, title: '' }, undefined);
}

function rulesOf(context: Context, { kind, id }: SittingName): Rules {
  if (kind === 'quiz') {
    return {
      title: id,
      topic: id,
      length: quizLength(context, id),
      waiting: (answered, _planned, seed) => nextQuizItem(context, id, answered, seed),
      resultOf: (answered) => quizResult(quizRecord(context, id, answered)),
    };
  }
  const track = requireItem(context, 'track', id);
  return {
    title: track.title,
    topic: track.topic,
    length: examItems(context, track, '').length,
    waiting: (answered, planned, seed) =>
      answered.length > 0 ? planned : examItems(context, track, seed),
    resultOf: (answered) => examResult(examRecord(context, track, answered)),
  };
}
