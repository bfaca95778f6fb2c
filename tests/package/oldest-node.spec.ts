// The other tests run the server on Electron's Node, which knows newer syntax than the oldest one that we name.
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { hasProgram } from '../support/programs';
import { doMainJobInBrowser } from './main-job';
import { installTime, run, test } from './outside';

test('on Node 22.17, with no Electron, the server does the main job, backs up and restores', async ({
  outside,
  page,
}) => {
  test.skip(!hasProgram('micromamba'), 'It takes that Node from conda-forge.');
  test.setTimeout(installTime);
  const prefix = join(outside.folder, 'node');
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=22.17.0']);
  const env = { TOOLCRIB_ELECTRON: join(prefix, 'no-electron'), TOOLCRIB_ADMIN_PASSWORD: 'Drawer-17-of-40' };
  const server = (...flags: string[]) =>
    outside.start(join(prefix, 'bin/node'), [resolve('bin/toolcrib-server.mjs'), ...flags], env);

  await doMainJobInBrowser(outside, page, server('--demo', '--port', '0'));

  expect(await server('admin', '--user', 'admin', '--company', 'Acme').ended).toBe(0);
  const backup = server('backup');
  const file = await backup.prints(/(\S+\.sqlite)/);
  expect(await backup.ended).toBe(0);
  expect(await server('restore', file).ended).toBe(0);
});
