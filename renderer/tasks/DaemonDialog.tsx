import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { call } from '../ui/api';
import { Field } from '../ui/Field';
import { FormDialog } from '../ui/FormDialog';
import { useDraft } from '../ui/useDraft';

interface DaemonDialogProps {
  /** It is given for a daemon that is attached already, and lacks only its token. */
  url?: string;
  onClose: () => void;
}

export function DaemonDialog({ url: attachedUrl, onClose }: DaemonDialogProps): ReactNode {
  const [typedUrl, setUrl] = useDraft('server address');
  const url = attachedUrl ?? typedUrl;
  const [token, setToken] = useState('');
  const [errors, setErrors] = useState<{ url?: string; token?: string }>({});

  const connect = async (): Promise<void> => {
    try {
      const { needsToken } = await call('addDaemon', { url, token });
      // Any other failure shows beside the daemon, which may just not be up yet.
      if (needsToken)
        setErrors({ token: token ? 'The server refused this token.' : 'This server needs a token.' });
      else {
        setUrl('');
        onClose();
      }
    } catch (error) {
      const message = messageOf(error);
      setErrors(message.startsWith('a token') ? { token: message } : { url: message });
    }
  };

  return (
    <FormDialog
      title={attachedUrl ? `Token for ${attachedUrl}` : 'Connect to a server'}
      action="Connect"
      busyAction="Connecting…"
      onSubmit={connect}
      onClose={onClose}
    >
      {!attachedUrl && (
        <Field
          label="Address"
          error={errors.url}
          help={
            <>
              Where AIDE or <code>aide-notify serve</code> listens. Plain http is not encrypted, so reach
              another machine through an SSH tunnel.
            </>
          }
        >
          {(control) => (
            <input
              {...control}
              required
              spellCheck={false}
              placeholder="http://127.0.0.1:4778"
              value={url}
              onChange={(event) => setUrl(event.target.value)}
            />
          )}
        </Field>
      )}
      <Field
        label="Token"
        error={errors.token ?? (attachedUrl && errors.url)}
        help={
          <>
            <code>aide-notify serve</code> prints where its token is when it starts. AIDE needs none.
          </>
        }
      >
        {(control) => (
          <input
            {...control}
            type="password"
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}
