import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

export interface MenuItem {
  label: string;
  icon?: ReactNode;
  /** A key or a time is shown dimmed at the right. */
  hint?: string;
  onSelect: () => void;
}

interface MenuProps {
  /** The trigger must pass its props on, as Button and IconButton do. */
  trigger: ReactElement;
  /** Null draws a line. */
  items: readonly (MenuItem | null)[];
}

export function Menu({ trigger, items }: MenuProps): ReactNode {
  return (
    // A modal menu injects a style sheet, which the page's policy forbids.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.getElementById('menus')}>
        <DropdownMenu.Content className="menu floating" align="end" sideOffset={4} collisionPadding={8} loop>
          {items.map((item, index) =>
            item ? (
              <DropdownMenu.Item key={index} className="menu-item" onSelect={item.onSelect}>
                {item.icon}
                <span className="ellipsis grow">{item.label}</span>
                {item.hint && <span className="muted">{item.hint}</span>}
              </DropdownMenu.Item>
            ) : (
              <DropdownMenu.Separator key={index} className="menu-line" />
            ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
