import { useLayoutEffect, useRef, type RefObject } from 'react';

/** The `<dialog>` that gets this ref is modal for as long as it is rendered. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Closing, unlike mere removal, gives the focus back to what had it.
    return () => element?.close();
  }, []);
  return dialog;
}
