import * as z from 'zod';
import { answerSchema } from '../cards/answers';
import { nothing } from '../inputs';
import { milestoneName } from '../lessons/milestones';
import { command, query } from '../use-case';
import {
  answerAssessment,
  beginAssessment,
  discardAssessment,
  overruleAssessment,
  revealRubric,
  viewAssessment,
} from './assessment';
import { approveCode, listingSchema, takeHelp, takeHint, viewExercise } from './exercises';
import { listPractice, nextAssessment } from './offers';
import { ownStepKind } from './own-tracks';
import { listQuizTopics } from './quiz';
import {
  examResult,
  examSchema,
  exerciseSchema,
  quizResult,
  quizSchema,
  recordExercise,
  recordResult,
} from './recording';
import { attemptKind, resultKind } from './results';
import { draftCard, selectionSchema } from './selection';
import { sittingName } from './sittings';
import { saveSummary } from './summaries';

const exercise = z.object({ id: z.string() });
const atQuestion = sittingName.extend({ position: z.number().int() });

export const kinds = [resultKind, attemptKind, ownStepKind];

export const useCases = {
  recordExam: command(examSchema, (context, exam) => recordResult(context, examResult(exam))),
  recordExercise: command(exerciseSchema, recordExercise),
  recordQuiz: command(quizSchema, (context, quiz) => recordResult(context, quizResult(quiz))),

  list: query(z.object({ kind: z.enum(['exercise', 'exam']) }), (context, { kind }) =>
    listPractice(context, kind),
  ),
  quizTopics: query(nothing, listQuizTopics),
  next: query(nothing, nextAssessment),

  exercise: query(exercise, (context, { id }) => viewExercise(context, id)),
  hint: command(exercise, (context, { id }) => takeHint(context, id)),
  showSolution: command(exercise, (context, { id }) => takeHelp(context, id, 'solution')),
  noteTutorHint: command(exercise, (context, { id }) => takeHelp(context, id, 'tutor')),
  approve: command(exercise.extend({ seen: z.array(listingSchema) }), (context, { id, seen }) =>
    approveCode(context, id, seen),
  ),

  assessment: query(sittingName, viewAssessment),
  begin: command(sittingName, beginAssessment),
  answer: command(atQuestion.extend({ answer: answerSchema.optional() }), answerAssessment),
  overrule: command(atQuestion, overruleAssessment),
  rubric: query(sittingName, revealRubric),
  discard: command(sittingName, discardAssessment),

  saveSummary: command(
    milestoneName.extend({
      text: z.string().trim().max(100_000).refine(Boolean, 'The summary is empty.'),
    }),
    saveSummary,
  ),

  draftCard: query(selectionSchema, (_context, selection) => draftCard(selection)),
};
