// Each change acts at once, and all but a single read mark can be undone.
import type { Change, Selection } from '../../shared/api/inbox';
import type { Envelope } from '../../shared/errors';
import { plural } from '../../shared/text';
import { act } from '../ui/api';
import { formatUntil } from '../ui/time';
import { offerUndo } from '../undo/stack';

/** This puts the window back as it was, once the change itself is undone. */
export type AfterUndo = () => void;

export async function markRead(selection: Selection, read: boolean): Promise<void> {
  const reply = await act('markRead', { selection, read });
  if ('ids' in selection && selection.ids.length === 1) return;
  report(reply, (what) => `Marked ${what} ${read ? 'read' : 'unread'}`);
}

export async function remove(selection: Selection, after: AfterUndo): Promise<void> {
  report(await act('remove', { selection }), (what) => `Deleted ${what}`, after);
}

/** Null wakes them now. */
export async function snooze(selection: Selection, until: number | null, after: AfterUndo): Promise<void> {
  const describe = (what: string): string =>
    until === null ? `Unsnoozed ${what}` : `Snoozed ${what} ${formatUntil(until, Date.now())}`;
  report(await act('snooze', { selection, until }), describe, after);
}

export async function stopWaiting(selection: Selection): Promise<void> {
  report(await act('dismiss', { selection }), (what) => `Dismissed ${what}`);
}

function report(reply: Envelope<Change>, describe: (what: string) => string, after?: AfterUndo): void {
  if (!reply.ok || reply.data.changed === 0) return;
  const { changed, token } = reply.data;
  offerUndo(describe(plural(changed, 'notification')), [{ kind: 'inbox edit', token }], after);
}
