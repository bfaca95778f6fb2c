import { useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createStore } from 'zustand';
import { ShowingContext } from '../state/showing';
import { AddressContext } from './address';
import { ErrorBoundary } from './ErrorBoundary';
import { CloseContext, PageContext, PageLocationContext, type PageHandle } from './page-context';
import { usePageAddress } from './use-page-address';
import './page.css';

interface Props {
  showing: boolean;
  children: ReactNode;
  /** Holds an entry for each form on the page that has unsaved input. */
  unsaved?: Set<symbol>;
  rename?: PageHandle['rename'];
  /** Keeps the parameters that the page sets while it is hidden, for when it shows again. */
  onHiddenChange?: (search: string) => void;
}

interface OpenDialog {
  key: number;
  dialog: ReactNode;
  close: () => void;
}

let lastKey = 0;

/** Wraps every page, and gives it its own dialogs and error boundary. */
export function PageFrame({ showing, children, unsaved, rename, onHiddenChange }: Props) {
  const { location, address } = usePageAddress(onHiddenChange);
  const element = useRef<HTMLDivElement>(null);
  const [dialogs, setDialogs] = useState<OpenDialog[]>([]);
  const [isShowing] = useState(() => createStore(() => showing));
  useLayoutEffect(() => isShowing.setState(showing, true), [isShowing, showing]);

  // Coming back to a half-filled dialog, typing goes on where it stopped. A scanner's Enter must not land on "close".
  const lastField = useRef<HTMLElement>(undefined);
  useEffect(() => {
    const field = lastField.current;
    if (showing && field?.closest('[role=dialog]')) field.focus({ preventScroll: true });
  }, [showing]);

  const handle = useMemo<PageHandle>(
    () => ({
      container: () => element.current ?? document.body,
      rename,
      show(dialog) {
        const key = (lastKey += 1);
        const opener = document.activeElement as HTMLElement | null;
        const close = () => {
          flushSync(() => setDialogs((open) => open.filter((entry) => entry.key !== key)));
          opener?.focus({ preventScroll: true });
        };
        setDialogs((open) => [...open, { key, dialog, close }]);
      },
      holdUnsaved() {
        const hold = Symbol('unsaved');
        unsaved?.add(hold);
        return () => void unsaved?.delete(hold);
      },
    }),
    [unsaved, rename],
  );

  return (
    <div
      ref={element}
      className="page"
      hidden={!showing}
      onFocus={({ target }) => void (target.matches('input, textarea') && (lastField.current = target))}
    >
      <ShowingContext value={isShowing}>
        <PageContext value={handle}>
          <PageLocationContext value={location}>
            <ErrorBoundary>
              <AddressContext value={address}>{children}</AddressContext>
              {dialogs.map(({ key, dialog, close }) => (
                <CloseContext key={key} value={close}>
                  {dialog}
                </CloseContext>
              ))}
            </ErrorBoundary>
          </PageLocationContext>
        </PageContext>
      </ShowingContext>
    </div>
  );
}
