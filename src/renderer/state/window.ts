import { create } from 'zustand';
import type { DesktopState } from '@shared/system/desktop/ipc';

interface WindowState {
  /** Null in a browser. */
  desktop: DesktopState | null;
  isFullscreen: boolean;
  /** The wall screen's settings are open. */
  configScreen: boolean;
}

export const useWindowState = create<WindowState>(() => ({ desktop: null, isFullscreen: false, configScreen: false }));

export const isKiosk = () => useWindowState.getState().desktop?.window === 'kiosk';
