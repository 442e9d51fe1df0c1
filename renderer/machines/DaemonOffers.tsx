import type { ReactNode } from 'react';
import { act, useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';

/** The app follows a daemon that it has found only once the user accepts it. */
export function DaemonOffers(): ReactNode {
  const offers = useCall('daemonOffers', {}, ['workspaces']).data ?? [];
  if (offers.length === 0) return null;
  return (
    <aside aria-label="Servers that were found">
      {offers.map(({ url, user, workspace, machine }) => (
        <Banner
          key={url}
          severity={user ? 'warn' : 'info'}
          actions={
            <>
              <Button variant="quiet" onClick={() => void act('answerOffer', { url, user, accept: false })}>
                Ignore
              </Button>
              <Button
                variant={user ? 'default' : 'primary'}
                onClick={() => void act('answerOffer', { url, user, accept: true })}
              >
                Attach
              </Button>
            </>
          }
        >
          {user ? `A server of ${user}` : machine ? 'A server on another machine' : 'Your AIDE'} answers at{' '}
          {new URL(url).host}
          {workspace && (
            <>
              , for <code>{workspace}</code>
            </>
          )}
          . Attach it to see its tasks and notifications?
        </Banner>
      ))}
    </aside>
  );
}
