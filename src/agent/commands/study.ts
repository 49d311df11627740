import { counted } from '../../formats/words/counted';
import { rowsAsText, type StudyQuestion } from '../../formats/code/study';
import type { OpenStudy } from '../../service/study/open-studies';
import type { EtudeCommand } from '../command';
import { keyTo, studyView, withoutAnswer } from '../study-views';
import { askInTerminal, headingOf, stepAsText } from './study-asking';

type Flags = { staged?: boolean; branch?: boolean };

export function registerStudy(program: EtudeCommand): void {
  program
    .command('study [revision]')
    .description('answer questions on the working tree, a commit or BASE..HEAD')
    .option('--staged', 'take the staged changes')
    .option('--branch', 'take this branch against main')
    .serviceAction(async (call, named: string | undefined, flags: Flags) => {
      const revision = named ?? (flags.staged ? ':staged' : flags.branch ? ':branch' : undefined);
      const study = await call('study.open', { folder: process.cwd(), revision });
      const isAsked = !program.opts().json && process.stdin.isTTY && study.stops.length > 0;
      const outcome = isAsked ? await askInTerminal(call, study) : asSheet(study);
      return {
        json: studyView(study, (question) => ({ ...withoutAnswer(question), ...keyTo(question) })),
        text: `${outcome}\n${leftOut(study)}`.trimEnd(),
      };
    });
}

/** For a pipe, where nobody can answer: the questions, and then their answers. */
function asSheet(study: OpenStudy): string {
  const questions = study.stops.flatMap((stop) => stop.questions);
  if (questions.length === 0)
    return `${headingOf(study)}\nNothing in this change is worth a question.\n`;
  const numberOf = (question: StudyQuestion) => questions.indexOf(question) + 1;
  const asked = (question: StudyQuestion) => [
    `${numberOf(question)}. ${question.file}`,
    rowsAsText(question.rows),
    ...question.steps.map(stepAsText),
  ];
  const answered = (question: StudyQuestion) =>
    `${numberOf(question)}. ${keyTo(question).answer}\n   ${question.explanation}`;
  const rounds = inRounds(questions).flatMap((round, index) => [
    ...(index > 0 ? ['More questions'] : []),
    ...round.flatMap(asked),
    'Answers',
    ...round.map(answered),
  ]);
  return `${[headingOf(study), ...rounds].join('\n\n')}\n`;
}

/** A question that hides a real line is answered before any more of its file is shown. */
function inRounds(questions: StudyQuestion[]): StudyQuestion[][] {
  const rounds: StudyQuestion[][] = [];
  for (const question of questions) {
    const round = rounds.at(-1);
    const givesAway = round?.some(({ revealed, file }) => revealed && file === question.file);
    if (round && !givesAway) round.push(question);
    else rounds.push([question]);
  }
  return rounds;
}

function leftOut({ skipped }: OpenStudy): string {
  const reasons = [...new Set(skipped.map(({ reason }) => reason))];
  const lines = reasons.map((reason) => {
    const files = skipped.filter((each) => each.reason === reason).map(({ file }) => file);
    return `  ${reason}: ${files.length > 3 ? counted(files.length, 'file') : files.join(', ')}`;
  });
  return lines.length > 0 ? ['Left out', ...lines].join('\n') : '';
}
