import { UserError } from '../../calls/errors';
import { headerGetters, patchHeader, readHeader, writeHeader } from '../header/header';
import {
  milestoneProblems,
  MILESTONES,
  readMilestones,
  replaceMilestones,
  type Milestone,
  type MilestoneEdit,
} from './milestones';
import { readSessionLog, SESSION_LOG, type SessionEntry } from './session-log';
import { LESSON_STYLES, STYLE_SYNONYMS, type LessonStyle } from './styles';
import { appendToSection, structureProblems, scanLines, sections, trimmed } from '../markdown';
import { KEY_LEARNINGS, readNotes, setNotes, STILL_FUZZY } from '../markdown/notes';
import type { Parsed } from '../files/parsed';
import { DEFAULT_SESSION_MINUTES } from '../learner/profile';

export const LESSON_STATUSES = ['in_progress', 'completed', 'postponed', 'abandoned'] as const;
export type LessonStatus = (typeof LESSON_STATUSES)[number];

/** What is known when a lesson starts. */
interface NewLesson {
  title: string;
  /** Empty when the file gives no date that can be read. */
  started: string;
  /** From 2 on, for a title that was started more than once on that day. */
  attempt?: number;
  style: LessonStyle;
  sessionMinutes: number;
  projectPath?: string;
  projectRepo?: string;
  topicId?: string;
  track?: string;
  milestones: Milestone[];
}

export interface Lesson extends NewLesson {
  status: LessonStatus;
  closed?: string;
  /** The header's count, or the length of the session log when there is none. */
  sessions: number;
  gapAddressed?: string;
  abandonedReason?: string;
  sessionLog: SessionEntry[];
  keyLearnings: string[];
  stillFuzzy: string[];
}

interface LessonClosing {
  status: Exclude<LessonStatus, 'in_progress'>;
  closed: string;
  sessions: number;
  /** When it is left out, one from an earlier postponement stays. */
  gapAddressed?: string;
  abandonedReason?: string;
  keyLearnings: readonly string[];
  stillFuzzy: readonly string[];
}

const STATUS_SYNONYMS = {
  active: 'in_progress',
  complete: 'completed',
  done: 'completed',
  paused: 'postponed',
} as const;

export function readLesson(text: string): Parsed<Lesson> {
  const header = readHeader(text);
  const get = headerGetters(header);
  const lines = scanLines(text);
  const sessionLog = readSessionLog(lines);
  const value: Lesson = {
    title: get.text('topic') ?? get.text('title') ?? sections(lines, 1)[0]?.title ?? '',
    status: get.oneOf('status', LESSON_STATUSES, STATUS_SYNONYMS) ?? 'in_progress',
    started: get.date('started') ?? '',
    style: get.oneOf('style', LESSON_STYLES, { ...STYLE_SYNONYMS, adaptive: 'guided' }) ?? 'guided',
    sessionMinutes: get.minutes('session_length') ?? DEFAULT_SESSION_MINUTES,
    attempt: get.number('attempt'),
    projectPath: get.text('project_path'),
    projectRepo: get.text('project_repo'),
    topicId: get.text('topic_id'),
    track: get.text('track'),
    closed: get.date('closed'),
    gapAddressed: get.text('gap_addressed'),
    abandonedReason: get.text('abandoned_reason'),
    sessions: get.number('sessions') ?? sessionLog.value.length,
    milestones: readMilestones(lines),
    sessionLog: sessionLog.value,
    keyLearnings: readNotes(lines, KEY_LEARNINGS),
    stillFuzzy: readNotes(lines, STILL_FUZZY),
  };
  const unread = milestoneProblems(lines);
  const problems = [
    ...header.problems,
    ...sessionLog.problems,
    ...structureProblems(lines),
    ...unread,
  ];
  if (value.title === '' && text.trim() !== '') {
    problems.push({ line: 1, message: 'The lesson has no "topic" in its header.' });
  }
  if (value.milestones.length + unread.length === 0 && (get.number('milestones_total') ?? 0) > 0) {
    const line = header.value.lines.milestones_total ?? 1;
    problems.push({ line, message: 'No checkboxes were found under "## Milestones".' });
  }
  return { value, problems };
}

export function writeNewLesson(lesson: NewLesson): string {
  const header = writeHeader({
    topic: lesson.title,
    status: 'in_progress',
    started: lesson.started,
    attempt: lesson.attempt,
    style: lesson.style,
    session_length: `${lesson.sessionMinutes}m`,
    project_path: lesson.projectPath,
    project_repo: lesson.projectRepo,
    ...countsOf(lesson.milestones),
    topic_id: lesson.topicId,
    track: lesson.track,
  });
  const planned = replaceMilestones(appendToSection(header, MILESTONES, []), lesson.milestones);
  return appendToSection(planned, SESSION_LOG, []);
}

export function setMilestoneDone(text: string, index: number, done: boolean): string {
  const milestones = readMilestones(text);
  const ticked = milestones[index];
  if (!ticked) throw new UserError(`The lesson has no milestone ${index + 1}.`);
  const kept = milestones.map((milestone, from) => ({ ...milestone, from }));
  return setMilestones(text, kept.with(index, { ...ticked, from: index, done }));
}

export function setMilestones(text: string, milestones: readonly MilestoneEdit[]): string {
  const titled = milestones.filter(({ title }) => title.trim() !== '');
  return patchHeader(replaceMilestones(text, titled), countsOf(titled));
}

/** What an earlier postponement left in the two closing sections stays, and is not repeated. */
export function closeLesson(text: string, closing: LessonClosing): string {
  const headed = patchHeader(text, {
    status: closing.status,
    ...countsOf(readMilestones(text)),
    closed: closing.closed,
    sessions: closing.sessions,
    ...(closing.gapAddressed && { gap_addressed: closing.gapAddressed }),
    abandoned_reason: closing.status === 'abandoned' ? closing.abandonedReason : undefined,
  });
  const learned = mergeNotes(headed, KEY_LEARNINGS, closing.keyLearnings);
  return mergeNotes(learned, STILL_FUZZY, closing.stillFuzzy);
}

export function reopenLesson(text: string): string {
  return patchHeader(text, {
    status: 'in_progress',
    closed: undefined,
    sessions: undefined,
    abandoned_reason: undefined,
  });
}

function mergeNotes(text: string, name: readonly string[], notes: readonly string[]): string {
  const old = readNotes(text, name);
  const added = [...new Set(notes.map(trimmed))].filter((note) => !old.includes(note));
  return setNotes(appendToSection(text, name, []), name, [...old, ...added]);
}

function countsOf(milestones: readonly Milestone[]): Record<string, number> {
  return {
    milestones_total: milestones.length,
    milestones_completed: milestones.filter(({ done }) => done).length,
  };
}
