import { Menu, MenuItem, type MenuItemConstructorOptions as Entry } from 'electron';

/** Electron 41.1, the fallback build for Linux, never frees a menu that was not opened (electron/electron#50806). */
const LEAKS_MENUS = process.platform === 'linux' && process.versions.electron.startsWith('41.1.');

const spare: Menu[] = [];

export function buildMenu(entries: Entry[]): Menu {
  const menu = spare.pop() ?? new Menu();
  for (const { submenu, ...entry } of entries)
    menu.append(new MenuItem({ ...entry, submenu: Array.isArray(submenu) ? buildMenu(submenu) : submenu }));
  return menu;
}

/** Keeps a replaced menu for another use, with all its submenus but the one that is still shown. */
export function releaseMenu(menu: Menu | undefined, inUse?: Menu): void {
  if (!LEAKS_MENUS || !menu || menu === inUse) return;
  for (const { submenu } of menu.items) releaseMenu(submenu ?? undefined, inUse);
  (menu as Menu & { clear(): void }).clear();
  spare.push(Object.assign(menu, { items: [], commandsMap: {}, groupsMap: {} }));
}
