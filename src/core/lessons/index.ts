import * as z from 'zod';
import { patchHeader } from '../../formats/header/header';
import { LESSON_STYLES } from '../../formats/lessons/styles';
import { nothing, optionalLine } from '../inputs';
import { inSight } from '../setup/fit';
import { command, query } from '../use-case';
import { closeSitting, confirmDebrief, debriefSchema, endSitting } from './debrief';
import { draftDebrief } from './debrief-draft';
import { sittingSchema, undebriefedSittings } from './debrief-scope';
import {
  closeActiveLesson,
  closingSchema,
  resumeLesson,
  startLesson,
  startSchema,
} from './lifecycle';
import { markStruggle, milestoneName, planSchema, replan, tickMilestone } from './milestones';
import { noteSchema, saveNote } from './notes';
import { planFor, subjectSchema } from './planning';
import { CURRENT, lessonKind, logKind, patchDocument, requireActiveLesson } from './records';
import { lessonChoices, listLessons, postponedPath, viewLesson } from './views';

export const kinds = [lessonKind, logKind];

export const useCases = {
  list: query(nothing, listLessons),
  view: query(nothing, viewLesson),
  choices: query(inSight, lessonChoices),
  postponed: query(z.object({ title: z.string() }), postponedPath),
  /** What `start` would do with this subject. */
  plan: query(subjectSchema, planFor),

  start: command(startSchema, startLesson),
  resume: command(z.object({ path: z.string() }), resumeLesson),
  close: command(closingSchema, closeActiveLesson),

  setStyle: command(z.object({ style: z.enum(LESSON_STYLES) }), (context, changes) => {
    requireActiveLesson(context);
    patchDocument(context, CURRENT, (text) => patchHeader(text, changes));
  }),

  /** The folder where work counts as study. Without a path, there is none. */
  setProject: command(z.object({ path: optionalLine.optional() }), (context, { path }) => {
    if (requireActiveLesson(context).projectPath === path) return;
    const changes = { project_path: path, project_repo: undefined };
    patchDocument(context, CURRENT, (text) => patchHeader(text, changes));
  }),

  tick: command(milestoneName.extend({ done: z.boolean() }), tickMilestone),
  struggle: command(milestoneName.extend({ struggled: z.boolean() }), markStruggle),
  replan: command(z.object({ plan: planSchema }), (context, { plan }) => replan(context, plan)),
  saveNote: command(noteSchema, saveNote),

  endSitting: command(z.object({ isOnLesson: z.boolean().default(false) }), endSitting),
  undebriefed: query(nothing, undebriefedSittings),
  draftDebrief: query(sittingSchema, draftDebrief),
  debrief: command(debriefSchema, confirmDebrief),
  skipDebrief: command(sittingSchema, (context, sitting) => void closeSitting(context, sitting)),
};
