import type { ComponentChildren } from 'preact';
import { Icon } from '../icon';

interface Props {
  label: string;
  class: string;
  items: ComponentChildren[];
  /** -1 for none. */
  picked: number;
  /** Once given, the list is locked. */
  right?: number;
  onPick: (index: number) => void;
  onSubmit: () => void;
}

/** One of several, by click, arrow keys or its number. Enter submits. */
export function PickList({ label, items, picked, right, onPick, onSubmit, ...rest }: Props) {
  const isLocked = right !== undefined;

  function onKeyDown(event: KeyboardEvent): void {
    if (isLocked || event.ctrlKey || event.metaKey || event.altKey) return;
    const index = indexFor(event.key, picked, items.length);
    if (index === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    event.stopPropagation();
    if (index === undefined) return onSubmit();
    onPick(index);
    ((event.currentTarget as HTMLElement).children[index] as HTMLElement).focus();
  }

  return (
    <div class={`picks ${rest.class}`} role="radiogroup" aria-label={label} onKeyDown={onKeyDown}>
      {items.map((item, index) => {
        const mark = index === right ? 'right' : isLocked && index === picked ? 'wrong' : '';
        return (
          <div
            class={`pick ${mark}`}
            role="radio"
            aria-checked={index === picked}
            tabIndex={index === Math.max(picked, 0) ? 0 : -1}
            onClick={() => isLocked || onPick(index)}
          >
            <span class="number" aria-hidden="true">
              {mark ? <Icon name={mark === 'right' ? 'check' : 'close'} /> : index + 1}
            </span>
            {item}
            <span class="visually-hidden">{mark && ` (${mark})`}</span>
          </div>
        );
      })}
    </div>
  );
}

function indexFor(key: string, picked: number, count: number): number | undefined {
  if (key === 'ArrowDown' || key === 'ArrowRight') return (picked + 1) % count;
  if (key === 'ArrowUp' || key === 'ArrowLeft') return (Math.max(picked, 0) + count - 1) % count;
  if (key === ' ') return Math.max(picked, 0);
  return /^[1-9]$/.test(key) && Number(key) <= count ? Number(key) - 1 : undefined;
}
