import { CloseOutlined, PushpinFilled } from '@ant-design/icons';
import { Dropdown } from 'antd';
import { useEffect, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { useConfirm } from '../../kit/use-confirm';
import { useT } from '../../state/i18n';
import { entryPathOf, type RouteTable } from '../routes';
import {
  barEntries,
  dropTabs,
  hrefOf,
  lastViewOf,
  tabAt,
  useTabs,
  unsavedTitles,
  useOpenEntry,
  viewsOf,
} from './store';
import './tabs.css';

export function TabBar({ routes }: { routes: RouteTable }) {
  const t = useT();
  const confirm = useConfirm();
  const { pathname } = useLocation();
  const current = entryPathOf(routes, pathname);
  const navigate = useNavigate();
  const openEntry = useOpenEntry(routes);
  const entries = barEntries(
    routes,
    useTabs((state) => state.tabs),
  );
  const bar = useRef<HTMLElement>(null);

  useEffect(() => {
    const tab = bar.current?.querySelector<HTMLElement>('[data-current=true]');
    if (tab) bar.current?.scrollTo({ left: tab.offsetLeft - bar.current.clientWidth / 2 });
  }, [pathname, entries.length]);

  function unlessUnsaved(paths: readonly string[], proceed: () => void) {
    const titles = unsavedTitles(routes, paths);
    if (!titles) return proceed();
    confirm({
      title: t('route.unsaved', { titles }),
      okText: t('kit.discard'),
      cancelText: t('kit.keepEditing'),
      onOk: proceed,
    });
  }

  /** Closes the tabs that are not pinned among `paths`. If the current one goes, `next` or the last one left shows. */
  function close(paths: readonly string[], next?: string) {
    const closing = entries.filter(({ path, pinned }) => paths.includes(path) && !pinned).map(({ path }) => path);
    const views = closing.flatMap((path) => viewsOf(routes, path));
    unlessUnsaved(views, () => {
      dropTabs(views);
      if (next || closing.includes(current))
        openEntry(next ?? entries.findLast(({ path }) => !closing.includes(path))?.path ?? routes.home);
    });
  }

  function menuOf(path: string, pinned: boolean) {
    const all = entries.map((entry) => entry.path);
    function refresh() {
      const view = lastViewOf(routes, path);
      const location = tabAt(view)?.location;
      unlessUnsaved(
        [view],
        () => void navigate(`/redirect${location ? hrefOf(location) : view}`, { replace: view === pathname }),
      );
    }
    return [
      { key: 'refresh', label: t('route.refresh'), onClick: refresh },
      { key: 'close', label: t('route.closeCurrent'), disabled: pinned, onClick: () => close([path]) },
      {
        key: 'others',
        label: t('route.closeOthers'),
        onClick: () =>
          close(
            all.filter((other) => other !== path),
            path,
          ),
      },
      { key: 'all', label: t('route.closeAll'), onClick: () => close(all) },
    ];
  }

  return (
    <nav
      ref={bar}
      className="tab-bar"
      aria-label={t('route.openPages')}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy({ left: deltaY })}
    >
      {entries.map(({ path, title, pinned }) => (
        <Dropdown key={path} trigger={['contextMenu']} menu={{ items: menuOf(path, pinned) }} destroyOnHidden>
          <div
            className="tab"
            data-current={path === current}
            onAuxClick={({ button }) => button === 1 && close([path])}
          >
            <button
              type="button"
              className="tab-title"
              aria-current={path === current ? 'page' : undefined}
              onClick={() => path !== current && openEntry(path)}
            >
              {pinned && <PushpinFilled aria-hidden />}
              {title}
            </button>
            {!pinned && (
              <button
                type="button"
                className="tab-close"
                aria-label={t('route.close', { title })}
                onClick={() => close([path])}
              >
                <CloseOutlined aria-hidden />
              </button>
            )}
          </div>
        </Dropdown>
      ))}
    </nav>
  );
}
