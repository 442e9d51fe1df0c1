import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright';
import { axeViolations } from './axe';
import { Desktop } from './desktop';
import { launchApp } from './launch';
import { Sandbox } from './sandbox';
import { tourTheWindow } from './window-tour';
import { rememberEarlierRuns } from './working-day';

const WIDE = { width: 1120, height: 720 };
const NARROW = { width: 400, height: 720 };
/** The default window holds this much at 200%. */
const ZOOMED = { width: 560, height: 360 };

/** The pictures that the docs use, each with its height. */
const IN_DOCS = {
  'first-run': 720,
  inbox: 720,
  agent: 720,
  approval: 540,
  sessions: 720,
  tasks: 720,
  palette: 720,
  hooks: 720,
  settings: 720,
};

const nextFrames = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/**
 * Draws the pictures of the docs into the folder, in both themes, and returns the files. With `every`, it
 * draws every view, also narrow and zoomed, and fails if axe-core finds a fault in one.
 */
export async function takeScreenshots(folder: string, every = false) {
  const desktop = process.platform === 'linux' ? await Desktop.start() : undefined;
  const box = new Sandbox({ ...desktop?.env, SHELL: '/bin/bash' });
  const remote = new Sandbox();
  const files: string[] = [];
  mkdirSync(folder, { recursive: true });
  try {
    box.workspace('.', { '.claude/settings.json': {}, '.codex/config.toml': '' });
    rememberEarlierRuns(box);
    const app = await launchApp(box);
    const page = await app.open();
    const faults = app.errors;
    await page.setViewportSize(WIDE);
    // A bare Linux has only DejaVu. Inter, where it is installed, is nearer to what a desktop shows.
    await page.evaluate(() => document.documentElement.style.setProperty('--font', 'Inter, system-ui'));

    async function draw(name: string, size: typeof WIDE, ...themes: ('light' | 'dark')[]) {
      await page.setViewportSize(size);
      await nextFrames(page);
      for (const colorScheme of themes) {
        await page.emulateMedia({ colorScheme });
        const file = path.join(folder, `${name}-${colorScheme}.png`);
        await page.screenshot({ path: file, scale: 'css', animations: 'disabled' });
        files.push(file);
        if (every) faults.push(...(await axeViolations(page)).map((found) => `${file}: ${found}`));
        // A palette makes it a third of the size.
        else await desktop?.run('convert', file, '-strip', '+dither', '-colors', '256', `png8:${file}`);
      }
    }

    await tourTheWindow({ box, remote, page }, async (name, text) => {
      await page.getByText(text).filter({ visible: true }).first().waitFor();
      await page.mouse.move(600, 2);
      if (every) {
        await draw(name, WIDE, 'light', 'dark');
        await draw(`${name}-narrow`, NARROW, 'light', 'dark');
        await draw(`${name}-zoomed`, ZOOMED, 'dark');
      } else if (name in IN_DOCS) await draw(name, { ...WIDE, height: IN_DOCS[name] }, 'light', 'dark');
      await page.setViewportSize(WIDE);
      await nextFrames(page);
    });
    if (faults.length > 0) throw new Error(faults.join('\n'));
    return files;
  } finally {
    await box.dispose();
    await remote.dispose();
    await desktop?.stop();
  }
}
