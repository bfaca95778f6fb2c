import { createContext, useContext, useEffect, useEffectEvent } from 'react';
import { createStore, useStore } from 'zustand';

/** False inside a tab that is not showing. It is a store, so that changing tabs does not render both pages again. */
export const ShowingContext = createContext(createStore(() => true));

export const useShowing = () => useStore(useContext(ShowingContext));

/** Follows the tab's showing and hiding without rendering. */
export function useOnShowing(follow: (showing: boolean) => void) {
  const showing = useContext(ShowingContext);
  const onChange = useEffectEvent(follow);
  useEffect(() => showing.subscribe((now) => onChange(now)), [showing]);
}
