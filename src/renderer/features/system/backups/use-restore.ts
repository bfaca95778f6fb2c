import { App } from 'antd';
import { host } from '@renderer/host/current';
import type { Action } from '@renderer/kit/actions/action';
import { useT } from '@renderer/state/i18n';
import { useWindowState } from '@renderer/state/window';

/** The desktop app, if the server runs inside it. */
export const useHost = () =>
  useWindowState((state) => state.desktop?.connection?.kind) === 'remote' ? null : host.desktop;

/** Makes the button that restores a backup by its name, or with null a file of the user's choice. */
export function useRestore() {
  const t = useT();
  const { message } = App.useApp();
  const desktop = useHost();
  if (!desktop) return undefined;
  return (label: string, confirm: string, name: string | null): Action => ({
    label,
    confirm,
    danger: true,
    permission: 'system:backup:restore',
    async run() {
      // On success the app reloads its windows.
      const outcome = await desktop.restoreBackup(name);
      if (outcome !== 'cancelled' && !outcome.ok) message.error(t(outcome.failure.key, outcome.failure.params));
    },
  });
}
