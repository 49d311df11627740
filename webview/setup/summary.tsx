import type { Knowledge } from '../../src/formats/learner/knowledge';
import { counted } from '../../src/formats/words/counted';
import { Button } from '../shared/controls';
import { runCommand } from '../shared/host';
import { Tag } from '../shared/parts';
import { OTHER } from './draft';
import { StepHeader } from './parts';

export function Summary({ map, onRedo }: { map: Knowledge; onRedo: () => void }) {
  const groups = [...map.groups, null]
    .map((name) => ({ name, topics: map.topics.filter(({ group }) => group === name) }))
    .filter(({ topics }) => topics.length > 0);
  const run = (command: string) => () => void runCommand(command);
  return (
    <div class="stack loose">
      <StepHeader eyebrow="Done" title="Your knowledge map is ready">
        {counted(map.topics.length, 'topic')}. Cards and lessons are now pitched by these numbers.
        For a card right away, run “Etude: Teach Me Something”.
      </StepHeader>
      <div class="row">
        <Button appearance="primary" icon="play" onClick={run('etude.startLesson')}>
          Start a Lesson
        </Button>
        <Button icon="lightbulb" onClick={run('etude.suggestLessons')}>
          Suggest Lessons
        </Button>
      </div>
      <div class="panel stack">
        {groups.map(({ name, topics }) => (
          <section key={name} class="stack tight">
            <h2 class="eyebrow">{name ?? OTHER}</h2>
            <div class="row">
              {topics.map(({ id, confidence }) => (
                <Tag key={id}>
                  {id} {confidence}/10
                </Tag>
              ))}
            </div>
          </section>
        ))}
      </div>
      <section class="stack tight">
        <h2>How to change it</h2>
        <p>
          Edit a topic in the{' '}
          <button class="link-button" onClick={run('etude.topics.focus')}>
            Topics view
          </button>
          , or drag it to another group there. The map is also the file <code>knowledge.md</code> in
          your learning folder.
        </p>
        <p>
          “I Knew This” and “New to Me” on a card adjust it as you go. To add the topics of another
          project,{' '}
          <button class="link-button" onClick={onRedo}>
            run set-up again
          </button>
          : it removes nothing.
        </p>
      </section>
    </div>
  );
}
