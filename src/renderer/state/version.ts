import type { Message } from '@shared/core/i18n/messages';
import { version as app } from '../../../package.json';
import { host } from '../host/current';
import { useServer } from './backend';

/** 0.10.0 comes after 0.9.0, and 1.0.0 after 1.0.0-beta. */
function isBefore(first: string, second: string) {
  const sortable = (version: string) => (version.includes('-') ? version : `${version}-z`);
  return sortable(first).localeCompare(sortable(second), 'en', { numeric: true }) < 0;
}

/** What to do about one of our servers that has another version. A browser gets the server's own by reloading. */
export function versionAdvice(server: string | undefined): Message | undefined {
  if (!server || server === app) return undefined;
  const advice = !host.desktop ? 'stalePage' : isBefore(app, server) ? 'appOlder' : 'serverOlder';
  return { key: `backend.version.${advice}`, params: { app, server } };
}

/** Undefined on another backend. */
export const useServerVersion = () => useServer(({ health }) => health?.version);
