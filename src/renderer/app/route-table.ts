import type { Translate } from '@shared/core/i18n/messages';
import type { MenuNode } from '@shared/system/session';
import { pageOf } from '../kit/module';
import type { Destination, Entry, NavItem, PageRoute, RouteTable } from '../layout/routes';
import { UnavailablePage } from '../layout/ErrorPage';
import { ownBackend, type Backend } from '../state/backend';
import { modules } from './modules';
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

/** So many entries fit a 768 px window without their groups. */
const longestFlatMenu = 12;

/** The pages whose released titles the search still knows. */
const retitled = ['plans', 'quality', 'purchase', 'statement', 'cabinetOrders'] as const;

/** A node of the menu that shows in the sidebar, before views are gathered into their entries. */
interface Listed {
  item: NavItem;
  meta: MenuNode['meta'];
  page?: PageRoute;
  children?: Listed[];
}

const leavesOf = (nodes: readonly Listed[]): Listed[] =>
  nodes.flatMap((node) => (node.children ? leavesOf(node.children) : node));

/** Makes one item of an entry's views, and tells their pages. A view that is alone shows under its own title. */
function gatherViews(nodes: readonly Listed[]): Listed[] {
  return nodes.flatMap((node) => {
    if (node.children) return { ...node, children: gatherViews(node.children) };
    const named = node.meta?.entry;
    if (!named) return node;
    const views = nodes.filter(({ meta }) => meta?.entry?.key === named.key);
    if (node !== views[0]) return [];
    const item = { ...node.item, icon: named.icon };
    if (views.length === 1) return { ...node, item };
    const entry: Entry = { path: item.path, title: named.title, views: views.map((view) => view.item) };
    for (const { page } of views) if (page) Object.assign(page, { entry, trail: [...page.trail, entry.title] });
    return { ...node, item: { ...item, title: entry.title } };
  });
}

const toNavigation = (nodes: readonly Listed[], flat: boolean): NavItem[] =>
  nodes.flatMap(({ item, meta, children }) => {
    if (!children) return item;
    return flat && meta?.group ? toNavigation(children, flat) : { ...item, children: toNavigation(children, flat) };
  });

function destinationsOf(nodes: readonly Listed[], t: Translate, trail: readonly string[] = []): Destination[] {
  return nodes.flatMap(({ item: { path, title, external }, meta, children }) => {
    if (children) return destinationsOf(children, t, [...trail, title]);
    const aliases = retitled.filter((key) => pageOf(key).path === path).map((key) => t(`route.formerly.${key}`));
    const entry = meta?.entry && meta.entry.title !== title ? [meta.entry.title] : [];
    return { path, title, trail: [...trail, ...entry], aliases, external };
  });
}

/** Turns the server's menu into the sidebar's tree and a flat list of pages, and adds the static routes. */
export function buildRouteTable(menu: readonly MenuNode[], t: Translate, backend: Backend): RouteTable {
  const pages: PageRoute[] = [];
  const rootNode = menu.find(({ path }) => path === '/');
  const pinned = [rootNode, menu.find(({ path }) => path === cribPath)].map((node) =>
    node?.children?.find(({ hidden }) => !hidden),
  );

  function visit(node: MenuNode, parent: string, trail: readonly string[]): Listed[] {
    const { meta, hidden, component, children = [] } = node;
    const path = joinPaths(parent, node.path);
    const item = { path, title: meta?.title || t('route.noName'), icon: meta?.icon ?? '' };
    // A window shows only our own pages, so what another console would frame opens outside.
    const link = component === 'InnerLink' ? (meta?.link ?? '') : path;
    if (isExternal(link)) return hidden ? [] : [{ item: { ...item, path: link, external: true }, meta }];

    if (component === 'Layout' || component === 'ParentView') {
      const titled = !!meta?.title && path !== '/' && !meta.entry;
      const below = children.flatMap((child) => visit(child, path, titled ? [...trail, item.title] : trail));
      if (hidden || below.length === 0) return [];
      return titled ? [{ item, meta, children: below }] : below;
    }
    const Page = pageNamed(component);
    // An entry for a page that we do not ship stays, and says so. One of ours that would only fail here goes.
    if (Page !== UnavailablePage && !backend.hasPage(component)) return [];
    const affix = !!meta?.affix || pinned.includes(node);
    const page = { ...item, trail, affix, noCache: !!meta?.noCache, search: searchOf(node.query), Page };
    pages.push(page);
    return hidden ? [] : [{ item, meta, page }];
  }

  const listed = menu.flatMap((node) => visit(node, '/', []));
  const entries = gatherViews(listed);
  // Someone who has not been granted the usual home page starts on the first page that they have.
  const homes = rootNode ? ['/index', cribHome] : [cribHome];
  const home =
    homes.find((path) => pages.some((page) => page.path === path)) ??
    [...leavesOf(listed).flatMap(({ page }) => page ?? []), ...pages].find(
      ({ path, Page }) => !path.includes(':') && Page !== UnavailablePage,
    )?.path ??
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
  return {
    navigation: toNavigation(entries, leavesOf(entries).length <= longestFlatMenu),
    destinations: destinationsOf(listed, t),
    pages: [...pages, ...fixed],
    home,
    start: leavesOf(listed).find(({ meta }) => meta?.start)?.item.path ?? home,
    builtInPaths:
      backend === ownBackend ? modules.flatMap((module) => Object.values(module.pages).map(({ path }) => path)) : [],
    hasRoot: !!rootNode,
  };
}
