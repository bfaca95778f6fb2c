import { useT } from '@renderer/state/i18n';
import { usePreferences } from '@renderer/state/preferences';
import { useSession } from '@renderer/state/session';
import { useWall } from './use-wall';
import { Wall } from './Wall';

/** The wall screen in its own window, on the console's sign-in. It never shows a dialog. */
export function KioskWall() {
  const t = useT();
  const signedIn = useSession((state) => state.token !== null);
  const query = useWall(usePreferences((state) => state.kioskOrgId) ?? undefined, signedIn);
  const waiting = signedIn && query.error?.reply.code !== 401 ? query.error?.message : t('wall.signInFirst');
  return (
    <main className="kiosk">
      {query.data ? <Wall query={query} /> : <p className="kiosk-waiting">{waiting}</p>}
      <p className="kiosk-hint" data-lasting={!query.data}>
        {t('wall.leaveHint')}
      </p>
    </main>
  );
}
