import { useEffect } from 'preact/hooks';
import type { Outcome } from '../../src/core/review/answering';
import type { Asked } from '../../src/core/review/asking';
import { call } from '../shared/host';
import { Tag } from '../shared/parts';
import { drawingOf } from '../shared/question/kinds';
import { Question, type QuestionProps } from '../shared/question/question';
import { FollowUp } from '../shared/tutor/follow-up';
import { TutoredQuestion } from '../shared/tutor/question';
import { Grading } from './grading';
import { OnOwnCode } from './own-code';
import type { Sitting } from './sitting';

const OCCASIONS = { new: 'New', due: 'Due', retry: 'Another try', practice: 'Practice' };

export function Asking({ sitting, asked }: { sitting: Sitting; asked: Asked }) {
  const { key, turn, topic, occasion, question, ownCode } = asked;
  const { result } = sitting;
  // What a debrief marked as still fuzzy has no card for the tutor to read.
  const card = key.endsWith(`#${question.id}`) ? key.slice(0, key.lastIndexOf('#')) : undefined;
  const asking: QuestionProps = {
    question,
    draftKey: `${key} ${turn}`,
    result: result?.shown && { ...result, shown: verdictOf(result.shown, result.rating) },
    takesFocus: true,
    isDrill: true,
    onAnswer: (answer, hints) => sitting.answer(asked, answer, hints),
    onOverrule: () => sitting.overrule(asked),
    onReveal: () => call('review.reveal', { key }),
  };
  const fromCard = (
    <>
      {card === undefined ? <Question {...asking} /> : <TutoredQuestion {...asking} card={card} />}
      {result && card === undefined && <FollowUp about={{ prompt: question.prompt }} name={key} />}
      {!result && <p class="muted small">{drawingOf(question).keys()}</p>}
    </>
  );
  useEffect(() => window.scrollTo(0, 0), []);
  return (
    <>
      <div class="row">
        <Tag>{OCCASIONS[occasion]}</Tag>
        <Tag>{topic}</Tag>
        {asked.isModelWritten && (
          <Tag>Model-written, {asked.wasRun ? 'answer run' : 'unchecked'}</Tag>
        )}
      </div>
      {ownCode === undefined ? (
        fromCard
      ) : (
        <OnOwnCode sitting={sitting} asked={asked} idea={ownCode}>
          {fromCard}
        </OnOwnCode>
      )}
      {result && <Grading sitting={sitting} outcome={result} />}
    </>
  );
}

/** Any rating but Again counts a typed answer that did not match as right. */
function verdictOf(shown: Outcome['shown'], rating: Outcome['rating']): Outcome['shown'] {
  return shown.difference && rating !== 'again'
    ? { ...shown, correct: true, overruled: true }
    : shown;
}
