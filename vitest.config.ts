import { defineConfig } from 'vitest/config';
import { TAGS } from './tests/support/needs.mjs';

// These need node:sqlite, which Node 20 lacks, so they run on Electron's own Node.
const needSqlite = ['tests/unit/{store/sqlite,service,main}/**/*.test.ts'];
const onElectron = process.versions.electron !== undefined;

export default defineConfig({
  test: {
    include: onElectron ? needSqlite : ['tests/unit/**/*.test.{ts,tsx}'],
    exclude: onElectron ? [] : needSqlite,
    tags: TAGS,
    setupFiles: ['tests/support/unit-setup.ts'],
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
