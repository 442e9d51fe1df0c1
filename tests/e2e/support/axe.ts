import { expect, type Page } from '@playwright/test';
import { axeViolations } from '../../support/axe';

/** Fails on any axe-core violation in what the page shows now, in the light theme and the dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await axeViolations(page), `axe-core violations in the ${colorScheme} theme`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: null });
}
