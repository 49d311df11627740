import type { Answer } from '../../../src/core/cards/answers';
import type { Outcome } from '../../../src/core/tutor/jobs';
import { useDraft } from '../hooks';
import { Icon } from '../icon';
import { InlineMarkdown, Markdown } from '../markdown';
import { TutorControl } from './control';
import { useTutor } from './use-tutor';

interface HintProps {
  /** An exercise's id, or a card's together with `question`. */
  item: string;
  question?: string;
  /** What the user has so far: their answer, or their code and its failing output. */
  attempt: () => string | Promise<string>;
  /** Names the draft that keeps the hints. One for each item and question, unless given. */
  draftKey?: string;
  onHint?: () => void;
}

/** Shows nothing while there is no tutor. The page needs `tutorActions`. */
export function TutorHint({ item, question, attempt, draftKey, onHint }: HintProps) {
  const slot = draftKey ?? `tutor-hints:${item}#${question ?? ''}`;
  const [earlier, setHints] = useDraft<string[]>(slot, []);
  const tutor = useTutor(
    slot,
    async () => ({ kind: 'hint', item, question, attempt: await attempt(), earlier }),
    (outcome) => {
      if (outcome.kind !== 'hint') return;
      setHints([...earlier, outcome.hint]);
      onHint?.();
    },
  );
  return (
    <>
      {earlier.map((hint) => (
        <div class="callout stack tight" role="status">
          <span class="eyebrow">The tutor's hint</span>
          <Markdown text={hint} />
        </div>
      ))}
      <TutorControl tutor={tutor} label="Ask the Tutor for a Hint" />
    </>
  );
}

type Grade = Outcome & { kind: 'grade' };

interface GradeProps {
  card: string;
  question: string;
  draftKey: string;
  answer: Answer & { kind: 'explain' };
  onChange: (answer: Answer) => void;
}

/** The tutor proposes the ticks and says why. The user has the last word. */
export function TutorGrade({ card, question, draftKey, answer, onChange }: GradeProps) {
  const [grade, setGrade] = useDraft<Grade | undefined>(draftKey, undefined);
  const tutor = useTutor(
    draftKey,
    () => ({ kind: 'grade', item: card, question, text: answer.text }),
    (outcome) => {
      if (outcome.kind !== 'grade') return;
      setGrade(outcome);
      const ticked = outcome.points.flatMap(({ made }, index) => (made ? index : []));
      onChange({ ...answer, ticked });
    },
  );
  if (!grade) return <TutorControl tutor={tutor} label="Let the Tutor Grade It" />;
  return (
    <div class="callout stack tight" role="status">
      <strong>The tutor proposed these ticks. Change any that you disagree with.</strong>
      {grade.points.map(({ point, made, reason }) => (
        <div>
          <Icon name={made ? 'pass' : 'circle-large'} /> {made ? 'Made' : 'Missed'}:{' '}
          <InlineMarkdown text={point} />
          <p class="muted">
            <InlineMarkdown text={reason} />
          </p>
        </div>
      ))}
    </div>
  );
}
