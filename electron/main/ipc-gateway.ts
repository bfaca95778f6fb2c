import { BrowserWindow, ipcMain } from 'electron';
import { ipcChannels } from '@shared/system/desktop/channels';
import { ipc, type IpcChannel, type IpcInput, type IpcOutput } from '@shared/system/desktop/ipc';
import { isAppUrl } from './app-protocol';

export type IpcHandlers = {
  [C in IpcChannel]: (input: IpcInput<C>, window: BrowserWindow) => IpcOutput<C> | Promise<IpcOutput<C>>;
};

/** Every IPC call passes through here. It admits only the top frame of our own page, and parses every input. */
export function serveIpc(handlers: IpcHandlers) {
  for (const channel of ipcChannels) {
    ipcMain.handle(channel, ({ sender, senderFrame }, raw: unknown) => {
      const window = BrowserWindow.fromWebContents(sender);
      if (!window || senderFrame !== sender.mainFrame || !isAppUrl(senderFrame.url))
        throw new Error(`${channel}: unknown sender`);
      const handler = handlers[channel] as (input: unknown, window: BrowserWindow) => unknown;
      return handler(ipc[channel].input.parse(raw), window);
    });
  }
}
