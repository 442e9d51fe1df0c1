import axe from 'axe-core';
import type { Page } from 'playwright';

/** What axe-core finds wrong with the page as it is shown now. */
export async function axeViolations(page: Page): Promise<string[]> {
  // The source is evaluated, since the page's policy refuses an added script.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const results = await (window as unknown as { axe: typeof axe }).axe.run({
      preload: false,
      resultTypes: ['violations'],
    });
    return results.violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary}`),
    );
  });
}
