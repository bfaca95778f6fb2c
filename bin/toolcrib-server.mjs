#!/usr/bin/env node
import { launchServer } from '../build/launch.mjs';
import { runCommand } from '../build/setup/shell.mjs';

// The name that --help shows.
process.env.TOOLCRIB_COMMAND = 'toolcrib-server';
await runCommand(() => launchServer(process.argv.slice(2)));
