// Reads the JSON reports of vitest and Playwright, and says which skipped tests should have run.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { NEEDS } from '../tests/support/needs.mjs';

/** Each test as { file, title, outcome: 'ran' | 'skipped', needs }. */
export function readResults(reportFile) {
  if (!existsSync(reportFile)) return [];
  const report = JSON.parse(readFileSync(reportFile, 'utf8'));
  return report.suites
    ? report.suites.flatMap((suite) => fromPlaywright(suite, report.config.rootDir))
    : fromVitest(report);
}

/** A skip is expected only of a test that names a need which this system is not bound to meet. */
export function unexpectedSkips(results, platform = process.platform) {
  const mayLack = (name) => NEEDS[name]?.systems.includes(platform) === false;
  return results.filter(({ outcome, needs }) => outcome === 'skipped' && !needs.some(mayLack));
}

function fromVitest({ testResults }) {
  return testResults.flatMap(({ name: file, assertionResults }) =>
    assertionResults.map(({ fullName: title, status, tags: needs }) => {
      return { file, title, outcome: ['passed', 'failed'].includes(status) ? 'ran' : 'skipped', needs };
    }),
  );
}

function fromPlaywright({ specs, suites = [] }, folder) {
  const own = specs.flatMap(({ file, title, tests }) =>
    tests.map(({ status, annotations }) => ({
      file: path.join(folder, file),
      title,
      outcome: status === 'skipped' ? 'skipped' : 'ran',
      needs: Object.keys(NEEDS).filter((name) =>
        annotations.some(({ description }) => description === NEEDS[name].reason),
      ),
    })),
  );
  return [...own, ...suites.flatMap((suite) => fromPlaywright(suite, folder))];
}
