import { useState } from 'preact/hooks';
import type { LessonView } from '../../src/core/lessons/views';
import type { LessonParameters } from '../../src/editor/lessons';
import type { LessonActions } from '../../src/editor/lessons/actions';
import { lessonStyles, STYLE_CHOICES } from '../../src/formats/lessons/styles';
import { Button, Dropdown } from '../shared/controls';
import { useDraft, useQuery, useStudy, useTitle, useWork } from '../shared/hooks';
import { actionsOf, call, runCommand } from '../shared/host';
import { Icon } from '../shared/icon';
import { mount } from '../shared/mount';
import { Empty, Failure, Progress } from '../shared/parts';
import './lesson.css';
import { MilestonePane } from './milestone';
import { PlanEditor } from './plan-editor';
import { SummaryOffer } from './summary';

const act = actionsOf<LessonActions>();

function LessonPage(parameters: LessonParameters) {
  const { value: lesson, error } = useQuery(() => call('lessons.view'));
  useTitle(lesson === null ? 'Lesson' : lesson?.title);
  return (
    <>
      <Failure error={error} />
      {lesson && <Lesson key={lesson.key} lesson={lesson} {...parameters} />}
      {lesson === null && (
        <Empty icon="mortar-board" title="No lesson is active">
          <p class="muted">Pick one from the library, or type any subject.</p>
          <Button
            appearance="primary"
            icon="play"
            onClick={() => void runCommand('etude.startLesson')}
          >
            Start Lesson
          </Button>
        </Empty>
      )}
    </>
  );
}

/** Where the user is. It holds until the host opens the page with another request. */
interface LessonPosition extends LessonParameters {
  lesson: string;
  /** The milestone that the user has just come from finishing. */
  finished?: number;
}

function Lesson({ lesson, ...parameters }: LessonParameters & { lesson: LessonView }) {
  const { key, milestones } = lesson;
  const firstOpen = milestones.findIndex(({ done }) => !done);
  const [start] = useState<LessonPosition>({ milestone: firstOpen, ...parameters, lesson: key });
  const [kept, setPlace] = useDraft<LessonPosition>('place', start);
  const place = kept.lesson === key && kept.request === start.request ? kept : start;
  const current = milestones[place.milestone ?? -1] ?? milestones[firstOpen];
  const isPlanning = place.isPlanning === true || milestones.length === 0;
  const go = (milestone: number, finished?: number) =>
    setPlace({ ...place, milestone, finished, isPlanning: false });
  const finished = milestones[place.finished ?? -1];
  const studying = lessonStyles[lesson.style].activity;
  useStudy({
    topic: lesson.topicId ?? lesson.title,
    kind: current?.step?.kind === 'exercise' ? 'practice' : studying,
    detail: current?.title,
  });

  return (
    <div class="wide stack loose">
      <Header lesson={lesson} />
      {isPlanning ? (
        <PlanEditor lesson={lesson} onClose={() => go(-1)} />
      ) : (
        <div class="lesson">
          <Outline
            lesson={lesson}
            current={current?.index}
            onGo={go}
            onEdit={() => setPlace({ ...place, isPlanning: true })}
          />
          <div class="stack loose">
            {finished?.done && (
              <SummaryOffer key={finished.title} lesson={lesson.key} milestone={finished} />
            )}
            {current ? (
              <MilestonePane
                key={`${current.index} ${current.title}`}
                lesson={lesson}
                milestone={current}
                onGo={go}
              />
            ) : (
              <AllDone exam={lesson.exam} />
            )}
          </div>
        </div>
      )}
    </div>
  );
}

function Header({ lesson }: { lesson: LessonView }) {
  const work = useWork();
  const progress = `${lesson.done} of ${lesson.total} milestones`;
  return (
    <header class="stack lesson-header">
      <div class="row spread">
        <div class="stack tight title">
          <h1>{lesson.title}</h1>
          <p class="muted">{progress}</p>
        </div>
        <div class="row">
          <Dropdown
            label="Style"
            value={lesson.style}
            options={STYLE_CHOICES}
            onChange={(style) => work.run(() => call('lessons.setStyle', { style }))}
          />
          <Button icon="folder-opened" onClick={() => work.run(() => act('chooseProject', {}))}>
            {lesson.projectPath?.split(/[\\/]/).findLast(Boolean) ?? 'Practice Folder…'}
          </Button>
          <Button onClick={() => void runCommand('etude.endSession')}>End Session</Button>
        </div>
      </div>
      <Progress done={lesson.done} total={lesson.total} label={progress} />
      <Failure error={work.error} />
    </header>
  );
}

interface OutlineProps {
  lesson: LessonView;
  current: number | undefined;
  onGo: (index: number) => void;
  onEdit: () => void;
}

function Outline({ lesson, current, onGo, onEdit }: OutlineProps) {
  return (
    <nav class="outline" aria-label="Milestones">
      <ol class="plain-list">
        {lesson.milestones.map(({ index, title, done, step }) => (
          <li>
            <button
              class={done ? 'done' : ''}
              title={title}
              aria-current={index === current && 'step'}
              onClick={() => onGo(index)}
            >
              <Icon
                name={done ? 'pass-filled' : step?.kind === 'exercise' ? 'beaker' : 'circle-large'}
              />
              <span class="label">{title}</span>
              <span class="visually-hidden">{done && ' (done)'}</span>
            </button>
          </li>
        ))}
      </ol>
      <button class="link-button small" onClick={onEdit}>
        Edit plan
      </button>
    </nav>
  );
}

function AllDone({ exam }: Pick<LessonView, 'exam'>) {
  const isExamDue = exam !== null && exam.result === null;
  return (
    <section class="panel stack">
      <h2>Every milestone is done</h2>
      {isExamDue && (
        <p>The track ends in an exam: a few minutes, no hints, and feedback at the end.</p>
      )}
      {exam?.result && exam.result.total !== null && (
        <p>
          You scored {exam.result.score} of {exam.result.total} in the exam.
        </p>
      )}
      <p>End the session to keep what you learned and complete the lesson.</p>
      <div class="row">
        {exam && (
          <Button
            appearance={isExamDue ? 'primary' : 'secondary'}
            onClick={() => void runCommand('etude.takeExam', exam.track)}
          >
            {isExamDue ? 'Take the Exam' : 'Open the Exam'}
          </Button>
        )}
        <Button
          appearance={isExamDue ? 'secondary' : 'primary'}
          onClick={() => void runCommand('etude.endSession')}
        >
          Debrief and Complete
        </Button>
      </div>
    </section>
  );
}

mount('lesson', LessonPage);
