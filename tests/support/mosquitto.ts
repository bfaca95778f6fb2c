import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { onPath } from '../../build/setup/shell.mjs';
import { eventually } from './cabinet';
import { scratchFolder } from './databases';
import { freePort } from './ports';
import { hasProgram } from './programs';

const program = onPath('mosquitto') ?? '/usr/sbin/mosquitto';
export const hasMosquitto = hasProgram(program);

/** Mosquitto, set up with the very files that the manual gives. */
export async function startMosquitto() {
  const folder = scratchFolder();
  // Started as root, it becomes its own user.
  chmodSync(folder, 0o755);
  const port = await freePort();
  const manual = readFileSync('docs/cabinets.md', 'utf8');
  for (const [, path, text] of manual.matchAll(/```conf\n# \S+\/(\S+)\n([^`]+)```/g)) {
    const here = text.replaceAll('/etc/mosquitto', folder).replace('listener 1883', `listener ${port}`);
    writeFileSync(join(folder, path), here);
  }
  const own = join(folder, 'server.password');
  execFileSync('mosquitto_passwd', ['-c', '-b', own, 'toolcrib~server', 'broker-password']);
  const writePasswords = (cabinets: string) =>
    writeFileSync(join(folder, 'toolcrib.passwords'), readFileSync(own, 'utf8') + cabinets);
  writePasswords('');

  let child;
  let output = '';
  async function start() {
    child = spawn(program, ['-c', join(folder, 'toolcrib.conf')], { stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.on('data', (chunk) => (output = (output + chunk).slice(-5000)));
    await eventually(async () => {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect').finally(() => socket.destroy());
    });
  }
  async function stop() {
    if (child.exitCode === null && child.signalCode === null) await once((child.kill('SIGKILL'), child), 'close');
  }
  await start();
  onTestFinished(stop);

  return {
    url: `mqtt://127.0.0.1:${port}`,
    serverUrl: `mqtt://toolcrib~server:broker-password@127.0.0.1:${port}`,
    start,
    stop,
    /** Takes the output of the `cabinet-passwords` command. */
    async admit(cabinets: string) {
      writePasswords(cabinets);
      output = '';
      child.kill('SIGHUP');
      await eventually(() => {
        if (!output.includes('Reloading config')) throw new Error(`Mosquitto has not reloaded: ${output}`);
      });
    },
  };
}
