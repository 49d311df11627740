import { useEffect, useState } from 'preact/hooks';
import type { LessonView, MilestoneView } from '../../src/core/lessons/views';
import type { LessonActions } from '../../src/editor/lessons/actions';
import { lessonStyles } from '../../src/formats/lessons/styles';
import type { CodePlace } from '../../src/service/coach/places';
import { Button, Spinner } from '../shared/controls';
import { useWork } from '../shared/hooks';
import { actionsOf, runCommand } from '../shared/host';
import { Failure } from '../shared/parts';
import { TutorControl } from '../shared/tutor/control';
import { useTutor } from '../shared/tutor/use-tutor';

const act = actionsOf<LessonActions>();

/** A milestone that has no card or exercise. */
export function OpenStep({ lesson, milestone }: { lesson: LessonView; milestone: MilestoneView }) {
  const { index, title } = milestone;
  // The card takes this step's place as soon as it is saved, so there is no outcome to handle.
  const tutor = useTutor(`milestone:${lesson.key}:${title}`, () => ({
    kind: 'milestone',
    index,
    title,
  }));
  if (milestone.hasPlaces) return <Places />;
  if (milestone.reading) return <Reading pages={milestone.reading} />;
  return (
    <div class="stack">
      <p class="callout">{lessonStyles[lesson.style].approach}</p>
      <TutorControl
        tutor={tutor}
        label="Teach This with the Tutor"
        invitation="Set up a tutor to have this taught"
      />
    </div>
  );
}

/** The project is searched once, and not again after every change of state. */
function Places() {
  const [places, setPlaces] = useState<CodePlace[]>();
  const work = useWork();
  useEffect(() => void work.run(async () => setPlaces(await act('places', {}))), []);
  const show = (place: CodePlace, asks: boolean) =>
    work.run(() => act('showPlace', { ...place, asks }));
  return (
    <div class="stack">
      {!places && !work.error && <Spinner label="Searching your code" />}
      {places?.length === 0 && (
        <p class="muted">
          Nothing in this window’s folders matches. Open the project to see its places.
        </p>
      )}
      {places?.map((place) => (
        <div key={place.file} class="panel stack tight">
          <div class="row spread">
            <button class="link-button" onClick={() => show(place, false)}>
              {place.path}:{place.line}
            </button>
            <Button onClick={() => show(place, true)}>Ask Me About It</Button>
          </div>
          <code>{place.code}</code>
          {place.about && <p class="muted small">{place.about}</p>}
        </div>
      ))}
      <Failure error={work.error} />
    </div>
  );
}

function Reading({ pages }: { pages: NonNullable<MilestoneView['reading']> }) {
  return (
    <ul class="plain-list stack">
      {pages
        .filter(({ url }) => /^https?:\/\//i.test(url))
        .map(({ url, about }) => (
          <li key={url}>
            <a href={url}>{url.replace(/^https?:\/\//i, '')}</a>
            {about && <p class="muted small">{about}</p>}
          </li>
        ))}
    </ul>
  );
}

/** Above a plan that is empty, because Etude has no card, code or documentation for it. */
export function NothingFound({ lesson }: { lesson: LessonView }) {
  const [isCopied, setCopied] = useState(false);
  const work = useWork();
  const copy = () =>
    work.run(async () => {
      await act('copyForAgent', {});
      setCopied(true);
    });
  return (
    <div class="callout stack tight">
      <strong>Etude has no cards, code or documentation on “{lesson.title}”.</strong>
      <p>Have the tutor or your coding agent plan the lesson, or write a plan of your own below.</p>
      <div class="row">
        <Button icon="copy" onClick={copy}>
          Copy a Request for Your Agent
        </Button>
        <Button onClick={() => void runCommand('etude.abandonLesson')}>Abandon Lesson</Button>
      </div>
      <p class={isCopied ? 'muted' : 'visually-hidden'} role="status">
        {isCopied && (
          <>
            Copied. Paste it into an agent that is{' '}
            <button class="link-button" onClick={() => void runCommand('etude.connect')}>
              connected to Etude
            </button>
            .
          </>
        )}
      </p>
      <Failure error={work.error} />
    </div>
  );
}
