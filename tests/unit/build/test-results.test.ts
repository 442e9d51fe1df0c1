import path from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../../support/agents';
import { NEEDS } from '../../support/needs.mjs';
import { ROOT } from '../../support/sandbox';

const { readResults, unexpectedSkips } = await import(path.join(ROOT, 'build', 'test-results.mjs'));

test.each([
  ['linux', undefined, false],
  ['win32', undefined, false],
  ['darwin', undefined, false],
  ['linux', 'installed', false],
  ['darwin', 'installed', true],
  ['linux', 'privilege', true],
  ['linux', 'windows', true],
  ['win32', 'windows', false],
  ['win32', 'signals', true],
  ['darwin', 'signals', false],
])('on %s, the skip of a test that needs %s is expected: %s', (platform, need, isExpected) => {
  const annotations = [{ type: 'skip', description: need ? NEEDS[need].reason : 'It is flaky on Linux' }];
  const reports = {
    vitest: {
      testResults: [
        { name: 'a', assertionResults: [{ fullName: 'b', status: 'skipped', tags: need ? [need] : [] }] },
      ],
    },
    playwright: {
      config: { rootDir: '.' },
      suites: [{ specs: [{ file: 'a', title: 'b', tests: [{ status: 'skipped', annotations }] }] }],
    },
  };
  const folder = sandbox().workspace('reports', reports);
  const results = Object.keys(reports).flatMap((name) => readResults(path.join(folder, name)));
  expect(unexpectedSkips(results, platform)).toHaveLength(isExpected ? 0 : 2);
});
