import { headerGetters, readHeader, writeHeader } from '../header/header';
import {
  appendToSection,
  bulletLines,
  scanLines,
  structureProblems,
  unknownLists,
} from '../markdown';
import { KEY_LEARNINGS, readNotes, STILL_FUZZY } from '../markdown/notes';
import type { Parsed } from '../files/parsed';

export interface DayLog {
  /** Empty, with a problem, when neither the header nor the file's name gives one. */
  date: string;
  lesson: string;
  milestone: string;
  sessionNumber: number;
  /** 0 when the log does not say. */
  minutes: number;
  sessionIds: string[];
  topicId?: string;
  workedOn: string[];
  keyLearnings: string[];
  struggledWith: string[];
  stillFuzzy: string[];
  nextSteps: string[];
}

const SECTIONS = {
  workedOn: ['What I Worked On', 'Worked On', 'What We Worked On'],
  keyLearnings: KEY_LEARNINGS,
  struggledWith: ['Struggled With', 'Struggles', 'What I Struggled With'],
  stillFuzzy: STILL_FUZZY,
  nextSteps: ['Next Steps', 'Next Step', 'Next'],
};
const LISTS = ['workedOn', 'keyLearnings', 'struggledWith', 'stillFuzzy', 'nextSteps'] as const;

/** The date in `fileName` stands in when the header has none that can be read. */
export function readLog(text: string, fileName = ''): Parsed<DayLog> {
  const header = readHeader(text);
  const get = headerGetters(header);
  const lines = scanLines(text);
  const value: DayLog = {
    date: get.date('date') ?? /(\d{4}-\d\d-\d\d)[^/\\]*$/.exec(fileName)?.[1] ?? '',
    lesson: get.text('lesson') ?? '',
    milestone: get.text('milestone_worked_on') ?? '',
    sessionNumber: get.number('session_number') ?? 1,
    minutes: get.minutes('duration_approx') ?? 0,
    sessionIds: get.list('session_ids'),
    topicId: get.text('topic_id'),
    workedOn: readNotes(lines, SECTIONS.workedOn),
    keyLearnings: readNotes(lines, SECTIONS.keyLearnings),
    struggledWith: readNotes(lines, SECTIONS.struggledWith),
    stillFuzzy: readNotes(lines, SECTIONS.stillFuzzy),
    nextSteps: readNotes(lines, SECTIONS.nextSteps),
  };
  if (value.date === '' && get.text('date') === undefined) {
    header.problems.push({ line: 1, message: 'The log has no "date" in its header.' });
  }
  const isBare = value.keyLearnings.length + value.stillFuzzy.length === 0;
  const unread = isBare ? unknownLists(lines, Object.values(SECTIONS)) : [];
  return { value, problems: [...header.problems, ...structureProblems(lines), ...unread] };
}

export function writeLog(log: DayLog): string {
  const header = writeHeader({
    date: log.date,
    lesson: log.lesson,
    milestone_worked_on: log.milestone,
    session_number: log.sessionNumber,
    duration_approx: `${Math.round(log.minutes)}m`,
    session_ids: log.sessionIds.length > 0 ? log.sessionIds : undefined,
    topic_id: log.topicId,
  });
  return LISTS.reduce((text, list) => {
    const notes = log[list].filter((note) => note.trim() !== '');
    const bullets = notes.flatMap((note) => bulletLines(note));
    return appendToSection(text, SECTIONS[list], bullets);
  }, header);
}
