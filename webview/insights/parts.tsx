import type { ComponentChildren } from 'preact';
import type { InsightsActions } from '../../src/editor/insights';
import { actionsOf, runCommand } from '../shared/host';

export const act = actionsOf<InsightsActions>();

export function Section(props: { title: string; summary?: string; children: ComponentChildren }) {
  return (
    <section class="stack" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.summary && <p class="muted">{props.summary}</p>}
      </header>
      {props.children}
    </section>
  );
}

interface PanelProps {
  title: string;
  caption?: string;
  /** What to do to get some figures. It takes the place of the caption and content if `isEmpty`. */
  empty?: string;
  isEmpty?: boolean;
  children: ComponentChildren;
}

export function Panel({ title, caption, empty, isEmpty, children }: PanelProps) {
  return (
    <section class="panel stack figure" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {caption && !isEmpty && <p class="muted small">{caption}</p>}
      </header>
      {isEmpty ? <p class="muted">{empty}</p> : children}
    </section>
  );
}

/** Plain text when there is nothing to open. */
export function Link(props: { onClick: (() => unknown) | undefined; children: string }) {
  if (!props.onClick) return <>{props.children}</>;
  return (
    <button class="link-button" onClick={props.onClick}>
      {props.children}
    </button>
  );
}

export function CardLink({ card, title }: { card: string | undefined; title: string }) {
  return <Link onClick={card ? () => runCommand('etude.openCard', card) : undefined}>{title}</Link>;
}
