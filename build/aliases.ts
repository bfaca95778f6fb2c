import { resolve } from 'node:path';

const fromRoot = (folder: string) => resolve(process.cwd(), folder);

/** The `paths` of tsconfig.json, for the bundler and the test runner. */
export const alias = {
  '@shared': fromRoot('src/shared'),
  '@server': fromRoot('src/server'),
  '@renderer': fromRoot('src/renderer'),
  '@locales': fromRoot('locales'),
  '@resources': fromRoot('resources'),
};
