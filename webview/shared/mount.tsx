import { render, type FunctionComponent } from 'preact';
import { pageId, parameters, send } from './host';
import './page.css';
import { reportSigns } from './signs';

/** Starts a page if the host opened this one. Its props are the parameters that the host gave. */
export function mount<Parameters extends object>(
  id: string,
  Page: FunctionComponent<Parameters>,
): void {
  if (id !== pageId) return;
  const root = document.getElementById('page');
  if (!root) throw new Error('The page has no root.');
  reportSigns();
  root.addEventListener('click', openLinkInHost);
  render(<Page {...(parameters as Parameters)} />, root);
}

function openLinkInHost(event: MouseEvent): void {
  const href = (event.target as Element).closest('a')?.getAttribute('href');
  if (!href) return;
  event.preventDefault();
  event.stopPropagation();
  send({ type: 'link', href });
}
