import { render, type FunctionComponent } from 'preact';
import { pageParameters, send } from './host';
import './page.css';
import { reportSigns } from './signs';

/** Starts a page. The component's props are the parameters that the host opened it with. */
export function mount<Parameters extends object>(Page: FunctionComponent<Parameters>): void {
  const root = document.getElementById('page');
  if (!root) throw new Error('The page has no root.');
  reportSigns();
  root.addEventListener('click', openLinkInHost);
  render(<Page {...pageParameters<Parameters>()} />, root);
}

function openLinkInHost(event: MouseEvent): void {
  const href = (event.target as Element).closest('a')?.getAttribute('href');
  if (!href) return;
  event.preventDefault();
  event.stopPropagation();
  send({ type: 'link', href });
}
