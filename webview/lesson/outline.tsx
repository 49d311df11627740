import type { LessonView } from '../../src/core/lessons/views';
import { Icon } from '../shared/icon';

interface Props {
  lesson: LessonView;
  current: number | undefined;
  onGo: (index: number) => void;
  onEdit: () => void;
}

export function Outline({ lesson, current, onGo, onEdit }: Props) {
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
