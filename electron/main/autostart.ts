import { app } from 'electron';
import log from 'electron-log/main';
import type { Outcome } from '@shared/system/desktop/ipc';
import { startupFlag, writeLoginItem } from './login-item';
import type { Settings } from './settings';

/** What starts this copy of the app, on this profile. */
function ownCommand(): string[] {
  const { commandLine } = app;
  return [
    // An AppImage runs from a mount that is gone by the next start.
    ...(app.isPackaged ? [process.env.APPIMAGE ?? process.execPath] : [process.execPath, app.getAppPath()]),
    ...(commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    ...(commandLine.hasSwitch('user-data-dir') ? [`--user-data-dir=${app.getPath('userData')}`] : []),
  ];
}

/** Returns what brings the system's login entry in line with the settings. */
export function createAutostart(settings: Settings) {
  const system = {
    platform: process.platform,
    configFolder: app.getPath('appData'),
    setLoginItemSettings: app.setLoginItemSettings.bind(app),
  };
  // An entry that is wanted is written once per run, in case the app has moved. Another profile's is left alone.
  let written: string | null = null;

  return function update(startup = settings.get('startup')): Outcome {
    const flag = startupFlag(startup, settings.get('sharing').on && settings.get('connection')?.kind === 'factory');
    try {
      if (flag !== written) writeLoginItem(system, flag ? [...ownCommand(), flag] : null);
      written = flag;
      return { ok: true, value: null };
    } catch (error) {
      log.warn('The login entry was not written:', String(error));
      const { code: cause = '' } = error as { code?: string };
      return { ok: false, failure: { key: 'desktop.error.autostart', params: { cause } } };
    }
  };
}

export type Autostart = ReturnType<typeof createAutostart>;
