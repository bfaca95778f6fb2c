import { pageOf, type PageKey } from '../kit/module';
import { modules } from './modules';

/** The pages that may go full screen on a PC. */
export const boardPaths = [pageOf('wall').path, pageOf('board').path];

/** A menu entry with the same path takes a static route's place. Without its permission, it leads to /401. */
export const staticRoutes = modules
  .flatMap((module) => Object.entries(module.staticRoutes ?? {}))
  .map(([key, title]) => {
    const { path, component, permission } = pageOf(key as PageKey);
    return { path, title, component, permission: permission === 'signedIn' ? undefined : permission };
  });
