import * as z from 'zod';
import { keyTo, studyView, withoutAnswer } from '../study-views';
import { folder, name, prose } from './fields';
import { projectFolder } from './project-folder';
import { grouped, operation } from './tool';

const asked = { study: name, question: name };
const target = {
  folder,
  revision: name
    .optional()
    .describe('A commit, BASE..HEAD, ":staged" or ":branch". Default: the working tree'),
};

export const studyTools = {
  study_change: grouped({
    title: 'Ask the user about a change',
    effect: 'adds',
    description:
      "Questions on the user's own code, with computed answers. Show one question's code and first step at a time, and never answer for the user.",
    actions: {
      offer: operation(
        'call it after you wrote a change. If offered is true, offer the quiz in one line, and open it on a yes. If not, say nothing. It keeps to the daily limit',
        target,
        async (input, { call, server, signal }) => {
          const folder = await projectFolder(server, input.folder);
          return call('agents.offerQuiz', { ...input, folder }, { signal });
        },
      ),
      open: operation(
        'the ranked stops and their questions, without the answers; it records nothing',
        target,
        async (input, { call, server, signal }) => {
          const folder = await projectFolder(server, input.folder);
          const study = await call('study.open', { ...input, folder }, { signal });
          return { study: study.id, ...studyView(study, withoutAnswer) };
        },
      ),
      answer: operation(
        'grades and records what the user said, and gives the answer and its explanation',
        {
          ...asked,
          picks: z
            .array(z.array(z.int().min(0)))
            .describe(
              'For each step, a line number or the indexes of options from 0. Empty if they do not know',
            ),
        },
        async (given, { call }) => {
          const result = await call('study.answer', { ...given, by: 'agent' });
          if (result === 'withdrawn') return { withdrawn: true };
          const study = await call('study.view', { study: given.study });
          const questions = study?.stops.flatMap((stop) => stop.questions);
          const question = questions?.find(({ id }) => id === given.question);
          return { ...result, ...(question && keyTo(question)) };
        },
      ),
      withdraw: operation(
        'when the user says that a question is wrong; its result no longer counts',
        asked,
        (given, { call }) => call('study.withdraw', given),
      ),
      finish: operation(
        "keeps the user's own two sentences on the change, and their doubts",
        { study: name, summary: prose.optional(), doubts: prose.optional() },
        (given, { call }) => call('study.finish', given),
      ),
    },
  }),
};
