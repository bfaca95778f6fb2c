#!/usr/bin/env node
import { join } from 'node:path';
import { launchApp } from '../build/launch.mjs';
import { cacheFolder } from '../build/setup/electron.mjs';
import { runCommand } from '../build/setup/shell.mjs';

const usage = `Usage: toolcrib [flags]     open the desktop app

  --demo         go straight to the demo factory's sign-in
  --server URL   use that server
  --kiosk        open only the wall screen
  --counter      open only the self-service counter
  --background   open no window, as long as this PC is shared with the workshop
  --help

Any other flag reaches Electron. For a server without a window, see toolcrib-server --help.`;

const flags = process.argv.slice(2);
if (flags.includes('--help')) console.log(usage);
else await runCommand(() => launchApp(flags, join(cacheFolder(), 'demo')));
