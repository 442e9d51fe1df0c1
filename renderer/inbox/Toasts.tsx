import { X } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Route } from '../../shared/api/app';
import type { Notification } from '../../shared/notification';
import { formatCount } from '../../shared/text';
import { useCall, usePush } from '../ui/api';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { ProjectChip } from '../ui/ProjectChip';
import { useStore } from '../ui/store';
import type { Navigate, ViewProps } from '../ui/view';
import { windowActions } from './actions';
import { markRead } from './changes';
import { HookOutput } from './HookOutput';
import { listShown } from './list-shown';
import { SourceIcon } from './SourceIcon';
import './toasts.css';
import { excerpt, headlineOf } from './words';

declare global {
  interface Document {
    ariaNotify?(text: string): void;
  }
}

const MAX_TOASTS = 3;
const SHOW_MS = { info: 6_000, success: 6_000, warn: 10_000, error: 15_000 };

/** Toasts show what arrives while the list is out of sight. */
export function Toasts({ route, navigate }: ViewProps): ReactNode {
  const [stack, setStack] = useState<Notification[]>([]);
  const [hovered, setHovered] = useState(false);
  const [focused, setFocused] = useState(false);
  const [frozen, setFrozen] = useState<Notification[]>();
  const hidden = useStore(listShown);
  if (hidden && stack.length > 0) setStack([]);

  usePush((push) => {
    if (push.kind !== 'arrived') return;
    const news = push.notifications.filter((notification) => !isInSight(notification, route));
    // The list has no live region, so a screen reader would hear of nothing while it shows.
    if (hidden) for (const { title } of news) document.ariaNotify?.(title);
    setStack((old) =>
      [...old.filter(({ id }) => !news.some((each) => each.id === id)), ...news].slice(-MAX_TOASTS),
    );
  });

  // While the user is on the stack, arrivals wait: nothing moves under the pointer.
  const held = (hovered || focused) && stack.length > 0;
  if (held !== (frozen !== undefined)) setFrozen(held ? stack : undefined);
  const shown = frozen ?? stack;

  function close(id: string): void {
    setStack((old) => old.filter((each) => each.id !== id));
    // An element that is removed sends neither a leave nor a blur.
    setHovered(false);
    setFocused(false);
  }

  return (
    <section
      className="toasts"
      aria-label="New notifications"
      aria-live="polite"
      onPointerMove={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
      onFocus={() => setFocused(true)}
      onBlur={({ currentTarget, relatedTarget }) => setFocused(currentTarget.contains(relatedTarget))}
    >
      {shown.map((notification) => (
        <Toast key={notification.id} arrived={notification} held={held} navigate={navigate} onClose={close} />
      ))}
    </section>
  );
}

/** The view says it already, and a toast would only cover its buttons. */
function isInSight({ id, jobId, source, kind }: Notification, route: Route): boolean {
  if (route.view === 'hooks') return kind === 'hook.notice';
  return id === route.notificationId || (source === 'task' && jobId !== undefined && jobId === route.jobId);
}

interface ToastProps {
  arrived: Notification;
  held: boolean;
  navigate: Navigate;
  onClose: (id: string) => void;
}

function Toast({ arrived, held, navigate, onClose }: ToastProps): ReactNode {
  const latest = useCall('getNotification', { id: arrived.id }, ['inbox']).data;
  const notification = latest ?? arrived;
  const { id, severity, title, detail, jobId, count, waiting } = notification;
  const isSettled = latest === null || notification.read || (arrived.waiting && !waiting);
  const [cause] = windowActions(notification, navigate);

  const expire = useEffectEvent(() => onClose(id));
  useEffect(() => {
    if (held || (waiting && !isSettled)) return undefined;
    const timer = setTimeout(() => expire(), isSettled ? 0 : SHOW_MS[severity]);
    return () => clearTimeout(timer);
  }, [arrived, held, waiting, isSettled, severity]);

  const closing = (action: () => void) => (): void => {
    onClose(id);
    action();
  };
  return (
    <article className="toast floating" aria-label={title}>
      <SourceIcon of={notification} />
      <div className="toast-text">
        <p className="toast-title">
          {headlineOf(notification)} {count > 1 && <span className="badge">×{formatCount(count)}</span>}
        </p>
        <p className="muted">
          <ProjectChip of={notification} brief /> {notification.body && excerpt(notification)}
        </p>
        {detail && <HookOutput text={detail} />}
        <div className="cluster">
          <Button onClick={closing(() => navigate({ view: 'inbox', notificationId: id }))}>
            {waiting ? 'Answer' : jobId ? 'Show output' : 'Show'}
          </Button>
          {cause && (
            <Button
              onClick={closing(() => {
                void markRead({ ids: [id] }, true);
                cause.go();
              })}
            >
              {cause.label}
            </Button>
          )}
        </div>
      </div>
      <IconButton icon={X} label="Close" onClick={() => onClose(id)} />
    </article>
  );
}
