// The real installer, from the real configuration and script, with stand-ins for what only GitHub has.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Platform, build } from 'electron-builder';
import { builderConfiguration } from '../../build/electron-builder.mjs';

// These tests may run on the Node inside Electron, which would take app.asar for a folder.
process.noAsar = true;

const nsis = '/usr/share/nsis';

function folderAt(...path: string[]) {
  mkdirSync(join(...path), { recursive: true });
  return join(...path);
}

export function compile(name: string, output: string, flags: string[] = []) {
  execFileSync('i686-w64-mingw32-gcc', [join(import.meta.dirname, 'c', `${name}.c`), '-s', '-o', output, ...flags]);
  return output;
}

/** Debian's NSIS, laid out as electron-builder's own download is. */
function nsisToolset(scratch: string) {
  const toolset = folderAt(scratch, 'nsis');
  for (const name of readdirSync(nsis)) symlinkSync(join(nsis, name), join(toolset, name));
  symlinkSync('/usr/bin/makensis', join(folderAt(toolset, 'linux'), 'makensis'));

  const pluginApi = '/usr/i686-w64-mingw32/lib/nsis/libpluginapi-x86-unicode.a';
  const library = compile('plugins', join(scratch, 'plugins.dll'), ['-shared', '-municode', pluginApi]);
  for (const name of ['StdUtils', 'UAC', 'WinShell', 'Nsis7z'])
    copyFileSync(library, join(folderAt(toolset, 'plugins/x86-unicode'), `${name}.dll`));
  return toolset;
}

function windowsRuntime(scratch: string) {
  const folder = folderAt(scratch, 'electron');
  const resources = join(scratch, 'electron.o');
  execFileSync('i686-w64-mingw32-windres', [join(import.meta.dirname, 'c/electron.rc'), resources]);
  compile('electron', join(folder, 'electron.exe'), ['-mwindows', resources]);
  writeFileSync(join(folderAt(folder, 'resources'), 'default_app.asar'), '');
  for (const language of ['de', 'en-GB', 'en-US', 'zh-CN', 'zh-TW'])
    writeFileSync(join(folderAt(folder, 'locales'), `${language}.pak`), '');
  return { folder, version: '45.0.0' };
}

/** Returns what builds the installer of a version. electron-builder makes the uninstaller by running Wine, in `wineEnv`. */
export function installerBuilder(scratch: string, wineEnv: Record<string, string>) {
  const toolset = nsisToolset(scratch);
  const runtime = windowsRuntime(scratch);
  Object.assign(process.env, wineEnv, {
    ELECTRON_BUILDER_NSIS_DIR: toolset,
    ELECTRON_BUILDER_NSIS_RESOURCES_DIR: toolset,
    ELECTRON_BUILDER_7ZIP_PATH: '/usr/bin/7za',
  });

  return async (version: string) => {
    // A new one each time, because electron-builder changes it.
    const configuration = builderConfiguration(runtime);
    const config = {
      ...configuration,
      directories: { ...configuration.directories, output: join(scratch, version) },
      extraMetadata: { ...configuration.extraMetadata, version },
    };
    const [installer] = await build({ targets: Platform.WINDOWS.createTarget(), config, publish: 'never' });
    return installer;
  };
}
