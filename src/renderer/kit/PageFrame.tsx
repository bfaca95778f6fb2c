import { Suspense, useMemo, useRef, useState, type ReactNode } from 'react';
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

  const handle = useMemo<PageHandle>(
    () => ({
      container: () => element.current ?? document.body,
      show(dialog) {
        const key = (lastKey += 1);
        const close = () => setDialogs((open) => open.filter((entry) => entry.key !== key));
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
    <div ref={element} className="page" hidden={!showing}>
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
