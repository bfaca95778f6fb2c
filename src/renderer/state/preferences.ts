import { create } from 'zustand';
import { readPreferences, type Preferences } from '@shared/system/preferences';
import { host } from '../host/current';

export const usePreferences = create<Preferences>(() => readPreferences({}));

export function setPreferences(changes: Partial<Preferences>) {
  usePreferences.setState(changes);
  void host.savePreferences(usePreferences.getState());
}
