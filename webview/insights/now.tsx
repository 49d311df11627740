import type { MemoryFigures } from '../../src/core/insights/memory';
import type { Now } from '../../src/core/status/now';
import { counted } from '../../src/formats/words/counted';
import { durationText } from '../../src/formats/words/duration';
import { Button } from '../shared/controls';
import { runCommand } from '../shared/host';
import { OwnCodeLead } from './own-code';
import { DAY, dayText, percentText } from './text';

const ACTIONS: Record<Now['suggestion']['action'], { button: string; command: string }> = {
  review: { button: 'Review', command: 'etude.review' },
  continue: { button: 'Continue', command: 'etude.openLesson' },
  finish: { button: 'Finish Lesson', command: 'etude.endSession' },
  resume: { button: 'Resume', command: 'etude.resumeLesson' },
  start: { button: 'Start Lesson', command: 'etude.startLesson' },
};

const LEAST_RECALLS = 10;

export function NowSection({ now, figures }: { now: Now; figures?: MemoryFigures }) {
  const { suggestion, lesson, lastSession: last } = now;
  const { button, command } = ACTIONS[suggestion.action];
  // What the user has never used is left out, and so needs no explaining.
  const facts = [
    ['Review', counted(now.questionsDue, 'question'), 'due today'],
    ['This week', durationText(now.minutesThisWeek), 'of study'],
    ['In a row', counted(now.streak, 'day'), 'with some study'],
    last && ['Last studied', agoText(last.day, now.today), last.subject],
    now.lessonsCompleted + now.lessonsPostponed > 0 && [
      'Lessons',
      `${now.lessonsCompleted} completed`,
      `${now.lessonsPostponed} postponed`,
    ],
    now.gapsTotal > 0 && [
      'Gaps in your profile',
      `${now.gapsAddressed} of ${now.gapsTotal}`,
      'have had a lesson',
    ],
    now.backlogPending > 0 && ['Backlog', counted(now.backlogPending, 'lesson'), 'saved for later'],
  ].filter((fact) => Array.isArray(fact));
  return (
    <section class="stack" aria-label="Now">
      <div class="pair">
        <div class="panel stack tight lead">{figures && <Lead {...figures} />}</div>
        <div class="panel stack tight lead next">
          <p class="eyebrow">Next</p>
          <h2>{suggestion.text}</h2>
          <p class="muted">
            {lesson
              ? `${lesson.topic}: ${lesson.milestonesDone} of ${lesson.milestonesTotal} milestones done`
              : 'No lesson is active.'}
          </p>
          <Button appearance="primary" onClick={() => void runCommand(command, suggestion.subject)}>
            {button}
          </Button>
        </div>
      </div>
      <dl class="facts">
        {facts.map(([name, value, detail]) => (
          <div key={name}>
            <dt class="muted small">{name}</dt>
            <dd class="fact">{value}</dd>
            <dd class="muted small clipped">{detail}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** Review says most, once it has enough answers. Until then, the user's own code does. */
function Lead(figures: MemoryFigures) {
  const { recall, ownCode } = figures;
  const isOwnCodeFirst = ownCode.byTopic.length > 0 && recall.asked < LEAST_RECALLS;
  if (isOwnCodeFirst) return <OwnCodeLead {...figures} />;
  if (recall.asked > 0) return <Recall {...figures} />;
  return (
    <>
      <p class="eyebrow">Your answers</p>
      <h2>Not measured yet</h2>
      <p class="muted">
        In this period, you answered no question on your own code, and none came back for review.
      </p>
    </>
  );
}

function Recall({ recall: { asked, recalled, target }, fading }: MemoryFigures) {
  return (
    <>
      <p class="eyebrow">Review</p>
      <p>
        <span class="large">{percentText(recalled / asked)}</span>{' '}
        <span class="muted">remembered, against a target of {percentText(target)}</span>
      </p>
      <div class="meter" aria-hidden="true">
        <span style={{ width: percentText(recalled / asked) }} />
        <i style={{ left: percentText(target) }} />
      </div>
      <p class="muted">
        You remembered {recalled.toLocaleString('en-US')} of {counted(asked, 'question')} when they
        came back.
        {fading.count > 0 && ` You are likely to be forgetting ${counted(fading.count, 'card')}.`}
      </p>
    </>
  );
}

function agoText(day: string, today: string): string {
  return ['Today', 'Yesterday'][(Date.parse(today) - Date.parse(day)) / DAY] ?? dayText(day);
}
