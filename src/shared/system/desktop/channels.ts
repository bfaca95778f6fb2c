// Apart from the contract so that the preload script, which runs in every window, need not load zod.
import type { DesktopEvents, IpcChannel } from './ipc';

const calls: Record<IpcChannel, true> = {
  getState: true,
  chooseDataFolder: true,
  connect: true,
  testServer: true,
  trustServer: true,
  createAdministrator: true,
  beginRecovery: true,
  finishRecovery: true,
  readSecret: true,
  writeSecret: true,
  readPreferences: true,
  savePreferences: true,
  saveFile: true,
  revealSavedFile: true,
  setFullscreen: true,
  openKiosk: true,
  openCounter: true,
  closeLocked: true,
  getThisPc: true,
  chooseMonitor: true,
  setStartup: true,
  setZoom: true,
  chooseTlsFile: true,
  saveSharing: true,
  saveDiagnostics: true,
  chooseFolder: true,
  secondPlace: true,
  lastGoodBackup: true,
  restoreBackup: true,
  notify: true,
};
const events: Record<keyof DesktopEvents, true> = {
  token: true,
  preferences: true,
  fullscreen: true,
  notificationClicked: true,
  notificationFailed: true,
  checking: true,
  showThisPc: true,
};

export const ipcChannels = Object.keys(calls) as IpcChannel[];
export const isDesktopEvent = (name: string) => Object.hasOwn(events, name);
