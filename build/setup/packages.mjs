import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { inRoot, mustRun, say, unlessStamped } from './shell.mjs';

export function ensurePackages() {
  const fingerprint = createHash('sha256')
    .update(readFileSync(inRoot('package-lock.json')))
    .digest('hex');
  unlessStamped(inRoot('node_modules/.toolcrib-stamp'), fingerprint, () => {
    say('installing the npm packages');
    const failure = 'The npm packages could not be installed. Check the network and the npm registry setting.';
    // As `prepare`, this inherits the settings of the npm command around it, such as `install --global`.
    const here = ['--global=false', '--location=project', '--prefix=.', '--dry-run=false'];
    const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', ...here];
    const npm = process.env.npm_execpath;
    if (npm?.endsWith('npm-cli.js')) mustRun(failure, process.execPath, [npm, ...args]);
    else mustRun(failure, `npm ${args.join(' ')}`, [], { shell: true });
  });
}
