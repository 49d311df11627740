import { useQuery, useStudy, useTitle } from '../shared/hooks';
import { call } from '../shared/host';
import { mount } from '../shared/mount';
import { Failure } from '../shared/parts';
import { Exercise } from './exercise';

function ExercisePage({ id }: { id: string }) {
  const { value: exercise, error } = useQuery(() => call('practice.exercise', { id }));
  useTitle(exercise?.title);
  useStudy(exercise && { topic: exercise.topic, kind: 'practice', detail: exercise.title });
  return (
    <article class="stack">
      <Failure error={error} />
      {exercise && (
        <>
          <h1>{exercise.title}</h1>
          <Exercise exercise={exercise} />
        </>
      )}
    </article>
  );
}

mount('exercise', ExercisePage);
