import type { TrayIcon } from '../support/tray-icon';
import { expect, test } from './fixtures';

const labelsOf = async (tray: TrayIcon) => (await tray.menu()).map(({ label }) => label);

test('an open menu is not rebuilt while its icon changes, and is true again when next opened or closed', async ({
  box,
  linuxDesktop: { tray },
}) => {
  await box.start();
  await expect.poll(() => labelsOf(tray)).toContain('Nothing new');
  await box.ok(['send', 'first']);
  await expect.poll(() => labelsOf(tray)).toContain('first');

  async function expectToHoldStill(send: string[]) {
    const [menu, icon] = await Promise.all([tray.menu(), tray.icon()]);
    await box.ok(send);
    await expect.poll(() => tray.icon()).not.toBe(icon);
    expect(await tray.menu()).toEqual(menu);
  }

  await tray.announce();
  await expectToHoldStill(['send', '--severity', 'error', 'second']);
  await tray.announce();
  await expect.poll(() => labelsOf(tray)).toContain('✕ second');

  await tray.tell('opened');
  await expectToHoldStill(['read', '--all']);
  await tray.tell('closed');
  await expect.poll(() => labelsOf(tray)).toContain('Nothing new');
});
