// Runs a command on a private Linux desktop: a window manager and an unlocked key store in a scratch home.
// It expects its own X display and D-Bus session, and never touches the user's keyring.
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { runAttached } from './setup/shell.mjs';

const home = mkdtempSync(join(tmpdir(), 'toolcrib-desktop-'));
const env = {
  ...process.env,
  HOME: home,
  XDG_RUNTIME_DIR: home,
  XDG_CONFIG_HOME: join(home, '.config'),
  XDG_DATA_HOME: join(home, '.local/share'),
  XDG_SESSION_TYPE: 'x11',
  WAYLAND_DISPLAY: undefined,
  NO_AT_BRIDGE: '1',
};

const windowManager = spawn('openbox', [], { env, stdio: 'ignore' });
const keyStore = spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], {
  env,
  stdio: ['pipe', 'ignore', 'ignore'],
});
keyStore.stdin.end('test');

const keyStoreIsUp = () =>
  spawnSync('dbus-send', [
    '--session',
    '--print-reply',
    '--dest=org.freedesktop.DBus',
    '/',
    'org.freedesktop.DBus.GetNameOwner',
    'string:org.freedesktop.secrets',
  ]).status === 0;

try {
  // Asking for a secret too early would start a second, locked key store.
  for (let tries = 0; tries < 100 && !keyStoreIsUp(); tries += 1) await setTimeout(100);
  const [program = '', ...args] = process.argv.slice(2);
  process.exitCode = await runAttached(program, args, { env });
} finally {
  windowManager.kill();
  keyStore.kill();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
