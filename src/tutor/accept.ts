import { isSameTitle } from '../core/backlog';
import { listTaught, teachNewCard } from '../core/coach/taught';
import type { Context } from '../core/context';
import type { Further, Idea, Outcome, Target } from '../core/tutor/jobs';
import { saveMilestoneCard } from '../core/tutor/saving';
import { counted } from '../formats/words/counted';
import { acceptDraft } from './change-card';
import { acceptExplanation } from './explanation';
import { withFindings, type Findings } from './findings';
import { acceptFollowUp } from './follow-up';
import { knownLessons } from './prepare';
import {
  cardReply,
  garbled,
  gradeReply,
  hintReply,
  ideasReply,
  planReply,
  readReply,
} from './replies';
import { acceptSecond } from './second-answer';

const FEWEST_IDEAS = 3;

/**
 * Checks a reply, and saves it if it is a card, with the `findings` from running its claims. A fault
 * is thrown with the code `garbled`.
 */
export function acceptReply(
  context: Context,
  target: Target,
  reply: unknown,
  findings: Findings,
): Outcome | Further {
  switch (target.kind) {
    case 'card':
      if (target.change) return acceptDraft(target, target.change, reply);
      return acceptCard(context, target, reply, findings);
    case 'milestone':
      return acceptCard(context, target, reply, findings);
    case 'second':
      return acceptSecond(context, target, reply);
    case 'followUp':
      return acceptFollowUp(target, reply);
    case 'explanation':
      return acceptExplanation(target, reply);
    case 'plan': {
      const titles = readReply(planReply, reply).milestones.map(({ title }) => title);
      return { kind: 'plan', milestones: [...new Set(titles)] };
    }
    case 'ideas':
      return { kind: 'ideas', ideas: freshIdeas(context, reply) };
    case 'hint':
      return { kind: 'hint', ...readReply(hintReply, reply) };
    case 'grade':
      return acceptGrade(target.rubric, reply);
  }
}

function acceptCard(
  context: Context,
  target: Target & { kind: 'card' | 'milestone' },
  reply: unknown,
  findings: Findings,
): Outcome {
  const written = withFindings(readReply(cardReply, reply), findings);
  const card = { ...written, topic: target.topic ?? written.topic };
  const { title } = card;
  if (target.kind === 'milestone') {
    return { kind: 'milestone', card: saveMilestoneCard(context, card, target), title };
  }
  if (listTaught(context).some((taught) => isSameTitle(taught.title, title))) {
    throw garbled(`title: "${title}" was already taught. Choose another idea.`);
  }
  return { kind: 'card', card: teachNewCard(context, card, target.origin), title };
}

function freshIdeas(context: Context, reply: unknown): Idea[] {
  const { ideas } = readReply(ideasReply, reply);
  const known = knownLessons(context);
  const repeats = ideas.filter(({ title }, index) =>
    [...known, ...ideas.slice(0, index).map((earlier) => earlier.title)].some((other) =>
      isSameTitle(other, title),
    ),
  );
  if (ideas.length - repeats.length < FEWEST_IDEAS) {
    const titles = repeats.map(({ title }) => `"${title}"`).join(', ');
    throw garbled(`ideas: Give at least ${FEWEST_IDEAS} new ones. Already listed: ${titles}.`);
  }
  return ideas
    .filter((idea) => !repeats.includes(idea))
    .map(({ sessions, ...idea }) => ({ ...idea, effort: counted(sessions, 'session') }));
}

function acceptGrade(rubric: string[], reply: unknown): Outcome {
  const { points } = readReply(gradeReply, reply);
  if (points.length !== rubric.length) {
    throw garbled(`points: Give exactly ${rubric.length}, one for each point of the rubric.`);
  }
  return {
    kind: 'grade',
    points: points.map((judged, index) => ({ ...judged, point: rubric[index] ?? '' })),
  };
}
