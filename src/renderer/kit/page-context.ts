import { createContext, useContext, useEffect, type ReactNode } from 'react';
import type { Location } from 'react-router-dom';

export interface PageHandle {
  /** Where the page's dialogs and drawers go, so that they hide and show with it. */
  container: () => HTMLElement;
  /** Opens a dialog or drawer above the page. It closes itself with `useClose`. */
  show: (dialog: ReactNode) => void;
  /** Marks the page as holding unsaved input, until the returned function is called. */
  holdUnsaved: () => () => void;
  /** Names the page's tab, to tell apart the tabs of a page that shows one record. */
  rename?: (name: string) => void;
}

export type Show = PageHandle['show'];

export const PageContext = createContext<PageHandle | null>(null);
export const PageLocationContext = createContext<Location | null>(null);
export const CloseContext = createContext<(() => void) | null>(null);

function required<T>(value: T | null, needs: string): T {
  if (!value) throw new Error(`This component must be inside ${needs}`);
  return value;
}

export const usePage = () => required(useContext(PageContext), 'a PageFrame');
/**
 * The page's own location, whose `key` changes when a link leads to the page. With the router's `useLocation`, React
 * would run the page again whenever any tab navigates.
 */
export const usePageLocation = () => required(useContext(PageLocationContext), 'a PageFrame');
export const useClose = () => required(useContext(CloseContext), 'a dialog opened with usePage().show');

export function useUnsaved(unsaved: boolean) {
  const { holdUnsaved } = usePage();
  useEffect(() => (unsaved ? holdUnsaved() : undefined), [unsaved, holdUnsaved]);
}
