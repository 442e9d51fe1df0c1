import type { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Topic } from '../../shared/api';
import type { Change, Selection } from '../../shared/api/inbox';
import { arrivalOf, type Receipt } from '../core/state';
import type { Edit } from '../store/sqlite/edits';
import type { Inbox } from '../store/sqlite/inbox';
import type { Announcer } from './announcer';
import type { AppEvents } from './context';

/** Passes each change of the app's inbox on, whether an event or the user made it: first to attention, then to the rest. */
export class Triage {
  constructor(
    private readonly inbox: Inbox,
    private readonly announcer: Announcer,
    private readonly events: EventEmitter<AppEvents>,
  ) {}

  onCommitted(receipts: Receipt[]): void {
    const changes = receipts.flatMap((receipt) => receipt.changes);
    const settled = changes.flatMap((change) => (change.kind === 'settled' ? change.id : []));
    const arrivals = receipts.flatMap((receipt) => arrivalOf(receipt) ?? []);
    const touches = (...kinds: string[]): boolean => changes.some(({ kind }) => kinds.includes(kind));
    const touchesInbox = touches('raised', 'updated', 'settled');
    if (touchesInbox) this.announcer.announce(arrivals, settled);
    for (const receipt of receipts)
      this.events.emit('event', receipt.event, arrivalOf(receipt)?.notification);
    this.tellDaemons(settled);
    if (touches('job')) this.changed('jobs');
    if (touches('session')) this.changed('sessions');
    if (touchesInbox) this.changed('inbox');
  }

  markRead(selection: Selection, read: boolean): Promise<Change> {
    return this.carryOut(this.inbox.edits.markRead(selection, read), { settles: read, reads: read });
  }

  /** For a read mark made on a daemon, which need not hear of it again. */
  markReadQuietly(ids: string[]): void {
    for (const changed of this.inbox.edits.markRead({ ids }, true).slices)
      this.after(changed, { settles: true });
  }

  remove(selection: Selection): Promise<Change> {
    return this.carryOut(this.inbox.edits.remove(selection), { settles: true });
  }

  snooze(selection: Selection, until: number | null): Promise<Change> {
    return this.carryOut(this.inbox.edits.snooze(selection, until), { settles: until !== null });
  }

  dismiss(selection: Selection): Promise<Change> {
    return this.carryOut(this.inbox.edits.dismiss(selection), { settles: true, reads: true });
  }

  async undo(token: string): Promise<void> {
    const slices = this.inbox.edits.undo(token);
    while (!slices.next().done) {
      this.announcer.step();
      this.changed('inbox');
      await nextTurn();
    }
  }

  /** The first slice is done before it returns. */
  private async carryOut({ token, slices }: Edit, effect: Effect): Promise<Change> {
    let changed = 0;
    for (const ids of slices) {
      this.after(ids, effect);
      changed += ids.length;
      await nextTurn();
    }
    return { changed, token };
  }

  private after(ids: string[], { settles, reads }: Effect): void {
    this.announcer.step({ settled: settles ? ids : [] });
    if (reads) this.tellDaemons(ids);
    if (ids.length > 0) this.changed('inbox');
  }

  private tellDaemons(read: string[]): void {
    const theirs = read.length > 0 ? this.inbox.fromDaemons(read) : [];
    if (theirs.length > 0) this.events.emit('read', theirs);
  }

  private changed(topic: Topic): void {
    this.events.emit('push', { kind: 'changed', topic });
  }
}

interface Effect {
  /** Their toasts go. */
  settles: boolean;
  /** They are read on their daemons too. */
  reads?: boolean;
}
