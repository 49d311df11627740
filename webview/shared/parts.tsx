import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './icon';

export function Tag({ children }: { children: ComponentChildren }) {
  return <span class="tag">{children}</span>;
}

export function Failure({ error }: { error: string | undefined }) {
  if (!error) return null;
  return (
    <p class="callout wrong" role="alert">
      {error}
    </p>
  );
}

export function Progress({ done, total, label }: { done: number; total: number; label: string }) {
  return <progress value={done} max={Math.max(total, 1)} aria-label={label} />;
}

/** What a page shows when it has nothing: why, and the button that changes it. */
export function Empty(props: { icon: IconName; title: string; children: ComponentChildren }) {
  return (
    <section class="empty">
      <Icon name={props.icon} />
      <h1>{props.title}</h1>
      {props.children}
    </section>
  );
}
