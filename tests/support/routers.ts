import { session, type MenuNode } from '@shared/system/session';
import type { Client } from './client';

export interface RoutedPage {
  address: string;
  component: string;
  title: string;
  /** The title of its entry in the sidebar, when that has views. */
  entry: string;
  group: string;
  hidden: boolean;
  start: boolean;
}

function pagesIn(nodes: readonly MenuNode[], above = { address: '', group: '', hidden: false }): RoutedPage[] {
  return nodes.flatMap(({ path, component, meta, children, ...node }) => {
    const address = /^(\/|https?:)/.test(path) ? path : `${above.address.replace(/\/$/, '')}/${path}`;
    const hidden = above.hidden || node.hidden;
    const title = meta?.title ?? '';
    if (children) return pagesIn(children, { address, hidden, group: above.group || (meta?.entry ? '' : title) });
    return {
      address,
      component,
      title,
      entry: meta?.entry?.title ?? title,
      group: above.group,
      hidden,
      start: !!meta?.start,
    };
  });
}

/** The pages in a user's `getRouters`, in their order. */
export const routedPages = async (client: Client) => pagesIn(await client.call(session.menu, {}));
