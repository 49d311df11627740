import * as drawings from './icon-drawings';

export type IconName = keyof typeof drawings;

/** A codicon. It is decoration, so put the meaning in words beside it. */
export function Icon({ name, slot }: { name: IconName; slot?: string }) {
  const drawing = { __html: drawings[name] };
  return <span class="codicon" slot={slot} aria-hidden="true" dangerouslySetInnerHTML={drawing} />;
}
