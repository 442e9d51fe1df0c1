import { EventEmitter } from 'node:events';
import { messageOf } from '../../shared/errors';
import type { Event } from '../../shared/event';
import type { Log } from '../../shared/log';
import type { Settings } from '../../shared/settings';
import type { Receipt, Store } from '../core/state';
import { Replies } from './replies';
import { HeldRequests } from './requests';
import { SessionWatcher, type Evidence } from './session-watcher';

export interface ServiceOptions<Committed extends Receipt> {
  store: Store<Committed>;
  settings: () => Settings;
  log: Log;
  /** The user is at this machine now. */
  isPresent: () => boolean;
  evidence?: Evidence;
  /** Throws if the store could not keep what is committed now. */
  checkStore?: () => void;
}

export interface ServiceEvents<Committed> {
  /** These events were new, and are stored. */
  committed: [receipts: Committed[]];
  /** A request has got or lost its holder, or a session its way to take a reply. */
  holders: [];
}

/** The one way into a store, in the app and in a daemon alike. It commits first, and only then tells of it. */
export class Service<Committed extends Receipt = Receipt> extends EventEmitter<ServiceEvents<Committed>> {
  readonly requests: HeldRequests;
  readonly replies = new Replies(
    () => this.options.settings(),
    () => this.emit('holders'),
  );
  readonly sessions: SessionWatcher;

  constructor(private readonly options: ServiceOptions<Committed>) {
    super();
    this.setMaxListeners(0);
    const needs = { ...options, submit: (events: Event[]) => this.submit(events) };
    this.sessions = new SessionWatcher({
      ...needs,
      isHeld: (id) => this.requests.detailsOf(id) !== undefined,
    });
    this.requests = new HeldRequests({
      ...needs,
      watcher: this.sessions,
      onChange: () => this.emit('holders'),
    });
    this.sessions.schedule();
  }

  get store(): Store {
    return this.options.store;
  }

  /** Returns, for each event, the id of its notification. Throws if nothing was stored. */
  submit(events: Event[]): (string | null)[] {
    this.options.checkStore?.();
    const receipts = this.options.store.commit(events);
    const fresh = receipts.filter(({ isNew }) => isNew);
    // They are stored, so nothing that goes wrong from here on may reach the sender as a failure.
    try {
      if (fresh.some(({ event }) => event.kind === 'agent')) {
        const changes = fresh.flatMap((receipt) => receipt.changes);
        this.requests.releaseClosed(changes);
        for (const change of changes)
          if (change.kind === 'session' && change.session.state === 'ended')
            this.replies.release(change.session.thread);
        this.sessions.schedule();
      }
      if (fresh.length > 0) this.emit('committed', fresh);
    } catch (error) {
      this.options.log.error(`Stored events were not all passed on: ${messageOf(error)}`);
    }
    return receipts.map(({ id }) => id);
  }

  applySettings(): void {
    if (!this.options.settings()['agents.answer']) this.requests.releaseAll();
    this.emit('holders');
    this.sessions.schedule();
  }

  /** No held request is decided or withdrawn by this: each stays open for the next run. */
  stop(): void {
    this.sessions.stop();
    this.requests.stop();
  }
}
