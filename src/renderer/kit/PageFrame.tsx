import { Suspense, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { ShowingContext } from '../api/queries';
import { ErrorBoundary } from './ErrorBoundary';
import { Loading } from './Loading';
import { CloseContext, PageContext, type PageHandle } from './page-context';
import './page.css';

interface Props {
  showing: boolean;
  children: ReactNode;
  /** Holds an entry for each form on the page that has unsaved input. */
  unsaved?: Set<symbol>;
}

interface OpenDialog {
  key: number;
  dialog: ReactNode;
  close: () => void;
}

let lastKey = 0;

/** What every page stands in: its own dialogs, loading state and error boundary. */
export function PageFrame({ showing, children, unsaved }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [dialogs, setDialogs] = useState<OpenDialog[]>([]);

  // Coming back to a half-filled dialog, typing goes on where it stopped. A scanner's Enter must not land on "close".
  const lastField = useRef<HTMLElement>(undefined);
  useEffect(() => {
    const field = lastField.current;
    if (showing && field?.closest('[role=dialog]')) field.focus({ preventScroll: true });
  }, [showing]);

  const handle = useMemo<PageHandle>(
    () => ({
      container: () => element.current ?? document.body,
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
    [unsaved],
  );

  return (
    <div
      ref={element}
      className="page"
      hidden={!showing}
      onFocus={({ target }) => void (target.matches('input, textarea') && (lastField.current = target))}
    >
      <ShowingContext value={showing}>
        <PageContext value={handle}>
          <ErrorBoundary>
            <Suspense fallback={<Loading />}>{children}</Suspense>
            {dialogs.map(({ key, dialog, close }) => (
              <CloseContext key={key} value={close}>
                <Suspense>{dialog}</Suspense>
              </CloseContext>
            ))}
          </ErrorBoundary>
        </PageContext>
      </ShowingContext>
    </div>
  );
}
