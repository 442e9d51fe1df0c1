import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { Banner } from './Banner';
import { Button } from './Button';
import { Dialog } from './Dialog';

interface FormDialogProps {
  title: string;
  /** The main button shows this verb, and `busyAction` while `onSubmit` runs. */
  action: string;
  busyAction?: string;
  /** What it throws is shown under the fields. */
  onSubmit: () => Promise<void>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, action, busyAction = action, onSubmit, onClose, children } = props;
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function submit(): Promise<void> {
    setBusy(true);
    setError(undefined);
    await onSubmit().catch((failure) => setError(messageOf(failure)));
    setBusy(false);
  }

  const actions = (
    <>
      <Button onClick={onClose}>{busy ? 'Close' : 'Cancel'}</Button>
      <Button type="submit" variant="primary" aria-disabled={busy}>
        {busy ? busyAction : action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose} onSubmit={() => busy || void submit()}>
      {children}
      {error && <Banner severity="error">{error}</Banner>}
    </Dialog>
  );
}
