import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes';

interface IconButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  icon: LucideIcon;
  /** The label is its name for a screen reader, and its tooltip. */
  label: string;
  /** The tooltip names this key. */
  shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classes('icon-button', className)}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      <Icon size={16} aria-hidden />
    </button>
  );
}
