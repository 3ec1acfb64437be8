import { defineConfig } from 'vitest/config';
import { bundleAsTextInTests } from './scripts/bundle-as-text.js';

export default defineConfig({
  plugins: [bundleAsTextInTests],
  test: {
    include: ['test/**/*.test.{js,ts}'],
    setupFiles: ['test/support/explain-failures.js'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
