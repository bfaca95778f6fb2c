import type { MouseEvent } from 'react';
import { useT } from '../../state/i18n';
import type { Entry, RouteTable } from '../routes';
import { useOpenPage } from './store';
import './view-bar.css';

/** On a phone the row may be wider than the screen. */
const centre = (link: HTMLElement | null) =>
  link?.parentElement?.scrollTo({ left: link.offsetLeft - link.parentElement.clientWidth / 3 });

/** The row of an entry's views, above the page. Each comes back as it was left. */
export function ViewBar({ routes, entry, current }: { routes: RouteTable; entry: Entry; current: string }) {
  const t = useT();
  const openPage = useOpenPage(routes);

  function open(event: MouseEvent, path: string) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (path !== current) openPage(path);
  }

  return (
    <nav className="view-bar" aria-label={t('route.views', { title: entry.title })}>
      {entry.views.map(({ path, title }) => (
        <a
          key={path}
          ref={path === current ? centre : undefined}
          href={path}
          aria-current={path === current ? 'page' : undefined}
          onClick={(event) => open(event, path)}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}
