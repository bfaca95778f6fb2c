import type { Translate } from '@shared/core/i18n/messages';
import type { MenuNode } from '@shared/system/session';
import type { NavItem, PageRoute, RouteTable } from '../layout/routes';
import { UnavailablePage } from '../layout/ErrorPage';
import type { Backend } from '../state/backend';
import { pageNamed } from './pages';
import { staticRoutes } from './static-routes';

const cribPath = '/cutlerycabinet';
const cribHome = `${cribPath}/index`;

const isExternal = (path: string) => /^https?:\/\//.test(path);

function joinPaths(parent: string, path: string): string {
  if (isExternal(path)) return path;
  return (path.startsWith('/') ? path : `${parent}/${path}`).replace(/\/+/g, '/').replace(/(.)\/$/, '$1');
}

/** A menu entry's `query` is a JSON object as text. One that does not read as such is left out. */
function searchOf(query = '{}'): string {
  try {
    return new URLSearchParams(JSON.parse(query) as Record<string, string>).toString().replace(/^./, '?$&');
  } catch {
    return '';
  }
}

/** Turns the server's menu into the sidebar's tree and a flat list of pages, and adds the static routes. */
export function buildRouteTable(menu: readonly MenuNode[], t: Translate, backend: Backend): RouteTable {
  const pages: PageRoute[] = [];
  const rootNode = menu.find(({ path }) => path === '/');
  const pinned = [rootNode, menu.find(({ path }) => path === cribPath)].map((node) => node?.children?.[0]);

  function visit(node: MenuNode, parent: string, trail: readonly string[]): NavItem[] {
    const { meta, hidden, component, children = [] } = node;
    const path = joinPaths(parent, node.path);
    const item = { path, title: meta?.title || t('route.noName'), icon: meta?.icon ?? '' };
    // A window shows only our own pages, so what another console would frame opens outside.
    const link = component === 'InnerLink' ? (meta?.link ?? '') : path;
    if (isExternal(link)) return hidden ? [] : [{ ...item, path: link, external: true }];

    if (component === 'Layout' || component === 'ParentView') {
      const titled = !!meta?.title && path !== '/';
      const below = children.flatMap((child) => visit(child, path, titled ? [...trail, item.title] : trail));
      if (hidden || below.length === 0) return [];
      return titled ? [{ ...item, children: below }] : below;
    }
    const Page = pageNamed(component);
    // An entry for a page that we do not ship stays, and says so. One of ours that would only fail here goes.
    if (Page !== UnavailablePage && !backend.hasPage(component)) return [];
    const affix = !!meta?.affix || pinned.includes(node);
    pages.push({
      ...item,
      trail,
      affix,
      noCache: !!meta?.noCache,
      search: searchOf(node.query),
      Page,
    });
    return hidden ? [] : [item];
  }

  const navigation = menu.flatMap((node) => visit(node, '/', []));
  // Someone who has not been granted the usual home page starts on the first page that they have.
  const homes = rootNode ? ['/index', cribHome] : [cribHome];
  const home =
    homes.find((path) => pages.some((page) => page.path === path)) ??
    pages.find(({ path, Page }) => !path.includes(':') && Page !== UnavailablePage)?.path ??
    '/user/profile';

  const fixed = staticRoutes
    .filter(({ component }) => backend.hasPage(component))
    .map(({ path, title, component, permission }): PageRoute => {
      return {
        path,
        title: t(`route.title.${title}`),
        trail: [],
        affix: false,
        noCache: false,
        numeric: true,
        permission,
        Page: pageNamed(component),
      };
    });
  return { navigation, pages: [...pages, ...fixed], home, hasRoot: !!rootNode };
}
