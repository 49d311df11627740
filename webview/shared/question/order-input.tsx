import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../icon';
import { Code } from '../markdown';

interface Props {
  language: string;
  lines: string[];
  onChange: (lines: string[]) => void;
  onSubmit: () => void;
}

/** Lines to put in order, by dragging, by their arrows, or with Alt and an arrow key as in the editor. */
export function OrderInput({ language, lines, onChange, onSubmit }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const [current, setCurrent] = useState(0);
  const [moved, setMoved] = useState('');

  useLayoutEffect(() => {
    if (!list.current?.contains(document.activeElement)) return;
    (list.current.children[current] as HTMLElement | undefined)?.focus();
  }, [current]);

  function move(from: number, to: number): void {
    if (to < 0 || to >= lines.length) return;
    onChange(lines.toSpliced(from, 1).toSpliced(to, 0, ...lines.slice(from, from + 1)));
    setCurrent(to);
    setMoved(`Moved to line ${to + 1} of ${lines.length}`);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    event.stopPropagation();
    if (step === undefined) onSubmit();
    else if (event.altKey) move(current, current + step);
    else setCurrent(Math.min(Math.max(current + step, 0), lines.length - 1));
  }

  return (
    <div class="stack tight">
      <ol
        class="picks code-lines plain-list"
        aria-label="Lines to order"
        ref={list}
        onKeyDown={onKeyDown}
      >
        {lines.map((line, index) => (
          <li
            class="pick movable"
            tabIndex={index === current ? 0 : -1}
            draggable
            onFocus={() => setCurrent(index)}
            onDragStart={(event) => {
              // The editor would take the drag for a file that is being dropped on the tab.
              event.stopPropagation();
              setCurrent(index);
            }}
            onDragOver={(event) => {
              event.preventDefault();
              event.stopPropagation();
              if (index !== current) move(current, index);
            }}
          >
            <span class="arrows" aria-hidden="true">
              <span title="Move up" onClick={() => move(index, index - 1)}>
                <Icon name="arrow-up" />
              </span>
              <span title="Move down" onClick={() => move(index, index + 1)}>
                <Icon name="arrow-down" />
              </span>
            </span>
            <Code text={line} language={language} />
          </li>
        ))}
      </ol>
      <p class="muted small">
        Drag a line, or move it with <kbd>Alt</kbd> <kbd>↑</kbd> <kbd>↓</kbd>.
        <span class="visually-hidden" role="status">
          {moved}
        </span>
      </p>
    </div>
  );
}
