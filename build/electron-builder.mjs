import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { retryWhileHeldSync } from '../src/shared/core/held-files.mjs';

/** @param {NodeJS.Platform} platform */
const keytarFor = (platform) => ({
  from: 'node_modules/keytar',
  to: 'node_modules/keytar',
  filter: ['package.json', 'LICENSE.md', 'lib/keytar.js', `prebuilds/${platform}-\${arch}/keytar.node`],
});

/**
 * @param {{ folder: string, version: string }} runtime The unpacked Electron to ship.
 * @returns {import('electron-builder').Configuration}
 */
export const builderConfiguration = (runtime) => ({
  // Windows knows an upgrade by this id, so it must never change.
  appId: 'app.toolcrib.desktop',
  productName: 'toolcrib',
  copyright: 'The toolcrib authors',
  directories: { output: 'dist', buildResources: 'build' },
  publish: null,

  electronDist: runtime.folder,
  electronVersion: runtime.version,
  electronLanguages: ['zh-CN', 'zh-TW', 'en-US', 'en-GB'],
  // electron-builder removes Electron's sample app only from a runtime that it downloaded itself.
  afterExtract: ({ appOutDir }) =>
    retryWhileHeldSync(() => rmSync(join(appOutDir, 'resources/default_app.asar'), { force: true })),

  // False means that no npm package is rebuilt or copied: all are bundled but keytar, which comes built.
  beforeBuild: () => false,
  // These describe the npm package, where Electron is a dependency. electron-builder refuses that in an app.
  extraMetadata: { dependencies: null, bin: null, files: null, author: { name: 'The toolcrib authors' } },
  files: ['out', '!out/main/.stamp', 'resources/*.png'],
  asar: { smartUnpack: false },
  asarUnpack: ['**/*.node'],

  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    enableCookieEncryption: true,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
  },

  win: { target: { target: 'nsis', arch: 'x64' }, icon: 'resources/icon.ico', files: [keytarFor('win32')] },
  nsis: {
    artifactName: '${name}-${version}-windows-${arch}-setup.${ext}',
    include: 'build/installer.nsh',
    oneClick: false,
    installerLanguages: ['zh_CN', 'zh_TW', 'en_US'],
    displayLanguageSelector: true,
    installerIcon: 'resources/icon.ico',
    uninstallerIcon: 'resources/icon.ico',
    installerSidebar: 'resources/installer-sidebar.bmp',
    // The factory's database is in there.
    deleteAppDataOnUninstall: false,
    // Both serve only an automatic updater, and there is none.
    differentialPackage: false,
    packElevateHelper: false,
  },

  linux: { target: 'dir', icon: 'resources/icon.png', category: 'Office', files: [keytarFor('linux')] },
});
