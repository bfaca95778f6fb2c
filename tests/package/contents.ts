// What every packaged app must be, whichever system it is for.
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { listPackage, statFile } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect } from '@playwright/test';

export async function expectFusesSet(executable: string) {
  const wire = await getCurrentFuseWire(executable);
  const state = (fuse: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[fuse]]);
  const off = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ] as const;
  const on = ['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation', 'EnableCookieEncryption'] as const;

  expect(off.filter((fuse) => state(fuse) !== '0')).toEqual([]);
  expect(on.filter((fuse) => state(fuse) !== '1')).toEqual([]);
}

/** `system` is as in `linux-x64`. */
export function expectOnlyRunTimeFiles(folder: string, system: string) {
  const inBuild = (path: string) => join(folder, path);
  const archive = inBuild('resources/app.asar');
  const files = listPackage(archive, { isPack: false })
    .map((path) => path.slice(1))
    .filter((path) => !('files' in statFile(archive, path)));
  const bundle =
    /^(out\/(main|preload|renderer)\/[\w./-]+\.(c?js|css|html|svg|png|bcmap|pfb|wasm|gz)|resources\/[\w-]+\.png)$/;
  const native = `node_modules/keytar/prebuilds/${system}/keytar.node`;

  expect(files).toContain('resources/icon.png');
  expect(files.filter((path) => !bundle.test(path)).sort()).toEqual([
    'node_modules/keytar/LICENSE.md',
    'node_modules/keytar/lib/keytar.js',
    'node_modules/keytar/package.json',
    native,
    'out/main/licenses.md',
    'out/renderer/licenses-pdf.md',
    'out/renderer/licenses.md',
    'out/renderer/terminal-licenses.md',
    'package.json',
  ]);

  const beside = readdirSync(inBuild('resources'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(inBuild('resources'), join(entry.parentPath, entry.name)));
  expect(beside.sort()).toEqual(['app.asar', `app.asar.unpacked/${native}`]);
  expect(readdirSync(inBuild('locales')).sort()).toEqual(['en-GB.pak', 'en-US.pak', 'zh-CN.pak', 'zh-TW.pak']);
}
