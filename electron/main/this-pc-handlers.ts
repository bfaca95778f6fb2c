import { dirname } from 'node:path';
import { app, dialog, screen } from 'electron';
import type { TlsFiles } from '@shared/core/certificates';
import type { Outcome } from '@shared/system/desktop/ipc';
import type { LockedRole, MonitorName } from '@shared/system/desktop/this-pc';
import type { Autostart } from './autostart';
import { authorize, type Backend } from './backend';
import type { IpcHandlers } from './ipc-gateway';
import { findMonitor, type Monitor } from './monitors';
import type { Settings } from './settings';
import type { Sharing } from './sharing';
import type { Vault } from './vault';
import type { Windows } from './windows';

export interface PcParts {
  settings: Settings;
  backend: Backend;
  vault: Vault;
  windows: Windows;
  sharing: Sharing;
  autostart: Autostart;
}

type Channel = 'getThisPc' | 'chooseMonitor' | 'setStartup' | 'setZoom' | 'chooseTlsFile' | 'saveSharing';

const nameOf = ({ id, label, bounds: { width, height } }: Monitor): MonitorName => ({ id, label, width, height });

export function thisPcHandlers({
  settings,
  backend,
  vault,
  windows,
  sharing,
  autostart,
}: PcParts): Pick<IpcHandlers, Channel> {
  /** Chosen in the dialog, and not yet in use. */
  const chosen: Partial<TlsFiles> = {};

  const mayShare = async (): Promise<Outcome> =>
    backend.connection?.kind === 'factory'
      ? authorize(backend, vault, 'system:config:edit')
      : { ok: false, failure: { key: 'desktop.error.notHosted' } };

  function lockedState(role: LockedRole) {
    const wanted = settings.get('monitors')[role];
    const monitor = wanted && nameOf(findMonitor(wanted, screen.getAllDisplays()) ?? wanted);
    return { status: windows.locked[role].status, monitor };
  }

  return {
    async getThisPc() {
      const [allowed, visitor] = await Promise.all([mayShare(), sharing.visitor()]);
      return {
        monitors: screen.getAllDisplays().map(nameOf),
        locked: { kiosk: lockedState('kiosk'), counter: lockedState('counter') },
        startup: settings.get('startup'),
        sharing: { ...sharing.state(), ...chosen, visitor, refusal: allowed.ok ? null : allowed.failure },
        zoom: settings.get('zoom'),
      };
    },

    chooseMonitor: ({ role, id }) => windows.chooseMonitor(role, id),
    setZoom: (zoom) => windows.setZoom(zoom),

    setStartup(startup) {
      const outcome = autostart(startup);
      if (outcome.ok) settings.set({ startup });
      return outcome;
    },

    async chooseTlsFile(part, window) {
      if (!(await mayShare()).ok) return;
      const near = chosen.certificate ?? chosen.key ?? settings.get('sharing')[part];
      const defaultPath = near ? dirname(near) : app.getPath('home');
      const [file] = (await dialog.showOpenDialog(window, { defaultPath, properties: ['openFile'] })).filePaths;
      if (file) chosen[part] = file;
    },

    async saveSharing(form) {
      const allowed = await mayShare();
      if (!allowed.ok) return allowed;
      const outcome = await sharing.change({ ...settings.get('sharing'), ...chosen, ...form });
      return outcome.ok ? autostart() : outcome;
    },
  };
}
