import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron';
import { ipcChannels, isDesktopEvent } from '@shared/system/desktop/channels';

const calls = ipcChannels.map((channel) => [channel, (input: unknown) => ipcRenderer.invoke(channel, input)] as const);

function on(name: string, listener: (value: unknown) => void) {
  if (!isDesktopEvent(name)) throw new Error(`There is no event "${name}"`);
  // The page never sees the event object, whose `sender` would hand it the whole of ipcRenderer.
  const relay = (_event: IpcRendererEvent, value: unknown) => listener(value);
  ipcRenderer.on(name, relay);
  return () => void ipcRenderer.off(name, relay);
}

contextBridge.exposeInMainWorld('desktop', { ...Object.fromEntries(calls), on });
