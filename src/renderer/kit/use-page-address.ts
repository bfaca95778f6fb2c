import { useMemo } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { withChanges, type Address } from './address';

/** The history state of an entry that the page made itself. `visit` is the key of the entry that led to the page. */
type OwnEntry = { visit?: string } | null;

const searchOf = (params: URLSearchParams) => params.toString().replace(/^./, '?$&');

/**
 * A page's location, and the way to change its parameters. The location's `key` changes only when a link leads to the
 * page. While another page shows, changes go to `onHiddenChange`, and the window's address stays.
 */
export function usePageAddress(onHiddenChange?: (search: string) => void) {
  const current = useLocation();
  const navigate = useNavigate();

  return useMemo(() => {
    const { pathname, search, hash } = current;
    const visit = (current.state as OwnEntry)?.visit ?? current.key;

    const change: Address['change'] = (changes, { replace } = {}) => {
      if (window.location.pathname !== pathname) return onHiddenChange?.(searchOf(withChanges(search, changes)));
      // The window is ahead of `current` after an earlier change in the same event.
      const latest = window.location.search;
      const next = searchOf(withChanges(latest, changes));
      if (next === searchOf(new URLSearchParams(latest))) return;
      void navigate({ pathname, search: next, hash }, { replace: replace || latest !== search, state: { visit } });
    };
    return { location: { ...current, key: visit }, address: { params: new URLSearchParams(search), change } };
  }, [current, navigate, onHiddenChange]);
}
