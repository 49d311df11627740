import { useState } from 'preact/hooks';
import type { ProfileActions } from '../../src/editor/profile';
import { STYLE_CHOICES } from '../../src/formats/lessons/styles';
import type { Profile } from '../../src/formats/learner/profile';
import { Button, Checkbox, RadioGroup, TextArea, TextField } from '../shared/controls';
import { useDraft, useFocus, useQuery, useWork } from '../shared/hooks';
import { actionsOf, call, runCommand, send } from '../shared/host';
import { entriesOf, linesOf } from '../shared/lines';
import { mount } from '../shared/mount';
import { Empty, Failure } from '../shared/parts';

type Form = ReturnType<typeof formOf>;

const act = actionsOf<ProfileActions>();

const STYLES = [
  { value: 'adaptive', label: 'Adaptive', detail: 'Picked by your confidence in the topic.' },
  ...STYLE_CHOICES,
] as const;

function ProfilePage() {
  const { value: profile, error } = useQuery(() => call('profile.get'));
  const [isWelcomed, setWelcomed] = useState(false);
  if (isWelcomed) return <Welcome />;
  if (profile === undefined) return <Failure error={error} />;

  async function onSaved() {
    const isFirst = !profile && (await call('profile.get')) !== null;
    if (isFirst) setWelcomed(true);
    else send({ type: 'close' });
  }
  return <ProfileForm profile={profile} onSaved={onSaved} />;
}

function ProfileForm(props: { profile: Profile | null; onSaved: () => Promise<void> }) {
  // Only what the user changed is a draft, so an outside edit to the other fields is not undone.
  const [changes, setChanges] = useDraft<Partial<Form>>('profile', {});
  const form = { ...formOf(props.profile), ...changes };
  const [captureChoice, setCaptureChoice] = useDraft<boolean | undefined>('capture', undefined);
  const isCapturing = useQuery(() => act('isCapturing', {})).value ?? false;
  const work = useWork();
  const first = useFocus(true);

  const save = () =>
    work.run(async () => {
      await call('profile.save', {
        ...form,
        strengths: entriesOf(form.strengths),
        gaps: entriesOf(form.gaps),
        goals: entriesOf(form.goals),
        feedback: entriesOf(form.feedback),
        sessionMinutes: Number(form.minutes),
      });
      setChanges(undefined);
      if (captureChoice !== undefined) await act('setCapturing', { isOn: captureChoice });
      setCaptureChoice(undefined);
      await props.onSaved();
    });
  const field = (key: keyof Form) => ({
    value: form[key],
    onInput: (value: string) => setChanges({ ...changes, [key]: value }),
    onSubmit: save,
  });
  const lengths = [...new Set(['30', '60', '90', '120', form.minutes])];

  return (
    <div class="stack loose">
      <header class="stack tight">
        <h1>Your profile</h1>
        <p class="muted">
          Etude uses this to pick and pitch lessons. Every field is optional, and lists take one
          entry a line.
        </p>
      </header>
      <div class="stack">
        <div class="columns">
          <TextField label="Name" elementRef={first} {...field('name')} />
          <TextField label="Role" placeholder="Backend developer" {...field('role')} />
        </div>
        <div class="columns">
          <TextArea label="Strengths" placeholder="What you do well" {...field('strengths')} />
          <TextArea label="Gaps" placeholder="What you keep looking up" {...field('gaps')} />
          <TextArea label="Goals" placeholder="Where you want to be" {...field('goals')} />
        </div>
        <RadioGroup
          label="Learning style"
          value={form.learningStyle}
          options={STYLES}
          onChange={field('learningStyle').onInput}
        />
        <RadioGroup
          label="Session length"
          value={form.minutes}
          options={lengths.map((value) => ({ value, label: `${value} min` }))}
          onChange={field('minutes').onInput}
        />
        <TextArea
          label="Feedback you have had"
          rows={2}
          placeholder="From a review, a manager or an interview"
          {...field('feedback')}
        />
        <div>
          <Checkbox checked={captureChoice ?? isCapturing} onChange={setCaptureChoice}>
            Record failed terminal commands
          </Checkbox>
          <p class="muted small">
            The command, its exit code, the relevant part of its output, the folder and the branch
            are saved in your learning folder, without the secrets that Etude can recognise.
          </p>
        </div>
      </div>
      <Failure error={work.error} />
      <div class="row">
        <Button appearance="primary" onClick={save}>
          Save Profile
        </Button>
      </div>
    </div>
  );
}

function Welcome() {
  const goOn = (command: string) => () => {
    void runCommand(command);
    send({ type: 'close' });
  };
  return (
    <Empty icon="pass" title="Your profile is saved">
      <p class="muted">Change it at any time under “Etude: More”.</p>
      <div class="row">
        <Button
          appearance="primary"
          icon="play"
          elementRef={useFocus(true)}
          onClick={goOn('etude.startLesson')}
        >
          Start a Lesson
        </Button>
        <Button onClick={goOn('etude.setUpKnowledgeMap')}>Set Up Knowledge Map</Button>
      </div>
    </Empty>
  );
}

/** The profile as the form's fields hold it. */
function formOf(profile: Profile | null) {
  return {
    name: profile?.name ?? '',
    role: profile?.role ?? '',
    strengths: linesOf(profile?.strengths),
    gaps: linesOf(profile?.gaps),
    goals: linesOf(profile?.goals),
    feedback: linesOf(profile?.feedback),
    learningStyle: profile?.learningStyle ?? 'adaptive',
    minutes: String(profile?.sessionMinutes ?? 60),
  };
}

mount('profile', ProfilePage);
