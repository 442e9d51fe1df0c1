import { X } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { IconButton } from './IconButton';
import { useModal } from './useModal';

interface DialogProps {
  title: string;
  onClose: () => void;
  /** Enter in a field calls this, and so does a button of `type="submit"`. */
  onSubmit?: () => void;
  /** The main button goes last. */
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** It is modal and open while it is rendered. Its first control, or the one with `data-autofocus`, takes the focus. */
export function Dialog({ title, onClose, onSubmit, actions, wide, children }: DialogProps): ReactNode {
  const dialog = useModal();
  const titleId = useId();

  return (
    <dialog ref={dialog} className="dialog" data-wide={wide} aria-labelledby={titleId} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        <div className="dialog-body">{children}</div>
        {actions && <div className="dialog-actions">{actions}</div>}
        <IconButton className="dialog-close" icon={X} label="Close" shortcut="Esc" onClick={onClose} />
      </form>
    </dialog>
  );
}
