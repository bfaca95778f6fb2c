import type { DesktopApi } from '@shared/system/desktop/ipc';
import { browserHost } from './browser';
import { desktopHost } from './desktop';

const { desktop } = window as { desktop?: DesktopApi };

export const host = desktop ? desktopHost(desktop) : browserHost;
