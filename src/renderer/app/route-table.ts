import { wallPath } from '@shared/boards/wall-path';
import type { Translate } from '@shared/i18n/messages';
import type { MenuNode } from '@shared/system/session';
import type { NavItem, PageRoute, RouteTable } from '../layout/routes';
import { pageNamed } from './pages';

const cribHome = '/cutlerycabinet/index';

const isExternal = (path: string) => /^https?:\/\//.test(path);
const joinPaths = (parent: string, path: string) =>
  isExternal(path) || path.startsWith('/') ? path : `${parent.replace(/\/$/, '')}/${path}`;

/** Turns the server's menu into the sidebar's tree and a flat list of pages. */
export function buildRouteTable(menu: readonly MenuNode[], t: Translate): RouteTable {
  const pages: PageRoute[] = [];

  function visit(node: MenuNode, parent: string, trail: readonly string[], first: boolean): NavItem[] {
    const { meta, hidden, component, children = [] } = node;
    const path = joinPaths(parent, node.path);
    const item = { path, title: meta?.title ?? '', icon: meta?.icon ?? '' };
    if (isExternal(path)) return hidden ? [] : [{ ...item, external: true }];

    if (component === 'Layout' || component === 'ParentView') {
      const below = children.flatMap((child, index) =>
        visit(child, path, meta ? [...trail, item.title] : trail, index === 0),
      );
      if (hidden || below.length === 0) return [];
      return meta ? [{ ...item, children: below }] : below;
    }
    const affix = !!meta?.affix || (first && (parent === '/' || parent === '/cutlerycabinet'));
    pages.push({ ...item, trail, affix, noCache: !!meta?.noCache, Page: pageNamed(component) });
    return hidden ? [] : [item];
  }

  const navigation = menu.flatMap((node) => visit(node, '/', [], false));
  const wall = {
    path: wallPath,
    title: t('menu.wall'),
    trail: [],
    affix: false,
    noCache: false,
    Page: pageNamed('boards/wall/index'),
  };
  const hasRoot = menu.some(({ path }) => path === '/');
  const home =
    [hasRoot ? '/index' : cribHome, cribHome].find((path) => pages.some((page) => page.path === path)) ??
    pages[0]?.path ??
    wallPath;
  return { navigation, pages: [...pages, wall], home, hasRoot };
}
