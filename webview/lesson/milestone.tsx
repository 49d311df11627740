import { useEffect } from 'preact/hooks';
import type { LessonView, MilestoneView } from '../../src/core/lessons/views';
import { lessonStyles } from '../../src/formats/lessons/styles';
import { ExerciseBody } from '../exercise/exercise';
import { CardBody, CardTags } from '../shared/card';
import { Button, Checkbox } from '../shared/controls';
import { useFocus, useWork } from '../shared/hooks';
import { call } from '../shared/host';
import { Markdown } from '../shared/markdown';
import { Failure } from '../shared/parts';
import { OpenStep } from './material';
import { Notes } from './notes';
import { Summary } from './summary';

interface Props {
  lesson: LessonView;
  milestone: MilestoneView;
  onGo: (index: number, finished?: number) => void;
}

export function MilestonePane(props: Props) {
  const { lesson, milestone } = props;
  const { step } = milestone;
  const heading = useFocus<HTMLHeadingElement>(
    step?.kind !== 'card' || lessonStyles[lesson.style].showsAll,
  );
  useEffect(() => window.scrollTo(0, 0), []);
  const isFirstOpen = lesson.milestones.find(({ done }) => !done) === milestone;

  return (
    <article class="stack loose">
      {lesson.done === 0 && isFirstOpen && lesson.introduction && (
        <div class="muted">
          <Markdown text={lesson.introduction} />
        </div>
      )}
      <div class="stack tight">
        <h2 tabIndex={-1} ref={heading}>
          {milestone.title}
        </h2>
        {step?.kind === 'card' && <CardTags card={step} />}
        {isFirstOpen && lesson.next !== '' && lesson.next !== milestone.title && (
          <p class="muted">Last time you planned: {lesson.next}</p>
        )}
      </div>
      {step?.kind === 'card' ? (
        <CardBody
          card={step}
          scope={lesson.key}
          style={lesson.style}
          footer={(isFinished) => <Footer {...props} isFinished={isFinished} />}
        />
      ) : (
        <>
          {step ? (
            <ExerciseBody id={step.id} />
          ) : (
            <OpenStep lesson={lesson} milestone={milestone} />
          )}
          <Footer {...props} isFinished={!step || milestone.done} />
        </>
      )}
    </article>
  );
}

function Footer({ lesson, milestone, onGo, isFinished }: Props & { isFinished: boolean }) {
  const { index, title, done, struggled } = milestone;
  const work = useWork();
  // Apart from the buttons' work, or a click straight after the tick would be ignored.
  const marking = useWork();
  const open = lesson.milestones.filter((other) => !other.done && other !== milestone);
  const next = open.find((other) => other.index > index) ?? open[0];
  const finish = () =>
    work.run(async () => {
      await call('lessons.tick', { index, title, done: true });
      onGo(next?.index ?? -1, milestone.summary === null ? index : undefined);
    });

  return (
    <footer class="stack milestone-footer">
      <Notes lesson={lesson.key} milestone={milestone} />
      {done && <Summary lesson={lesson.key} milestone={milestone} />}
      <Failure error={work.error ?? marking.error} />
      <div class="row spread">
        <Checkbox
          checked={struggled}
          onChange={(checked) =>
            marking.run(() => call('lessons.struggle', { index, title, struggled: checked }))
          }
        >
          I struggled with this
        </Checkbox>
        <div class="row">
          {done && (
            <Button
              onClick={() => work.run(() => call('lessons.tick', { index, title, done: false }))}
            >
              Mark Not Done
            </Button>
          )}
          <Button appearance={isFinished ? 'primary' : 'secondary'} onClick={finish}>
            {done ? 'Continue' : 'Done, Continue'}
          </Button>
        </div>
      </div>
    </footer>
  );
}
