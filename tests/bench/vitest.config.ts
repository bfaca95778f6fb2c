import { defineConfig } from 'vitest/config';
import { alias } from '../../build/aliases.ts';

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['tests/bench/**/*.measure.ts'],
    env: { NODE_NO_WARNINGS: '1' },
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 1_800_000,
  },
});
