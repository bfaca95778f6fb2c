// The system's entry that starts the app when someone logs on.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { App } from 'electron';
import type { Startup } from '@shared/system/desktop/this-pc';

/** Null if the app has no reason to start. A shared PC starts even with no window to show. */
export function startupFlag(startup: Startup, shared: boolean): string | null {
  if (startup !== 'nothing') return `--${startup}`;
  return shared ? '--background' : null;
}

/** The Desktop Entry Specification escapes an argument twice: inside its quotes, and again as a string value. */
const execArgument = (text: string) =>
  `"${text.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');

interface LoginSystem {
  platform: string;
  /** XDG_CONFIG_HOME. */
  configFolder: string;
  setLoginItemSettings: App['setLoginItemSettings'];
}

/** Null removes the entry. */
export function writeLoginItem(system: LoginSystem, command: readonly string[] | null) {
  if (system.platform !== 'linux') {
    const [path, ...args] = command ?? [];
    // Whatever its docs say, Electron quotes the path and each argument itself (electron/electron#50016).
    return system.setLoginItemSettings({ name: 'toolcrib', openAtLogin: !!command, path, args });
  }

  const file = join(system.configFolder, 'autostart', 'toolcrib.desktop');
  if (!command) return rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    `[Desktop Entry]\nType=Application\nName=toolcrib\nExec=${command.map(execArgument).join(' ')}\n`,
  );
}
