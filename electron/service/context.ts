import type { EventEmitter } from 'node:events';
import type { Push } from '../../shared/api';
import type { Query } from '../../shared/api/inbox';
import type { Event } from '../../shared/event';
import type { KnownJob } from '../../shared/job';
import type { Log } from '../../shared/log';
import type { Notification } from '../../shared/notification';
import type { Session } from '../../shared/session';
import type { StatePaths } from '../platform/files/paths';
import type { SettingsStore } from '../settings/store';
import type { Situation } from '../core/attention/situation';
import type { Desktop } from './desktop';
import type { Service } from './service';

export interface AppEvents {
  /** An event that is new and committed, after its toast is on its way. `notification` is what it raised. */
  event: [event: Event, notification: Notification | undefined];
  /** The user read these. Only those that came from a daemon are announced. */
  read: [notifications: Notification[]];
  /** The user has been taken to the terminal of this thread. */
  visited: [thread: string];
  /** Whatever the window is told, whether or not one is open. */
  push: [push: Push];
}

export interface InboxReader {
  get(id: string): Notification | undefined;
  list(query: Query): Notification[];
  job(id: string): KnownJob | undefined;
  session(thread: string): Session | undefined;
  steps(parentId: string): KnownJob[];
  activeJobs(): KnownJob[];
  tagged(tag: string): Notification[];
  /** An event with this key has been committed. */
  hasSeen(key: string): boolean;
  /** The notification that the event with this key raised. */
  byKey(key: string): Notification | undefined;
  unreadJobIds(): Set<string>;
}

/** What each feature of the main process is given. */
export interface AppContext {
  paths: StatePaths;
  log: Log;
  settings: SettingsStore;
  inbox: InboxReader;
  events: EventEmitter<AppEvents>;
  /** Commits the events in one transaction, then lets attention decide. Throws if nothing was stored. */
  submit: (events: Event[]) => (string | null)[];
  /** For a read mark made elsewhere: it is not announced as `read`. */
  markReadQuietly(ids: string[]): void;
  push(push: Push): void;
  desktop: Desktop;
  service: Service;
  situation(): Situation;
}

export interface Feature<Handlers> {
  handlers: Handlers;
  /** The app quits when every feature has stopped. */
  stop?(): void | Promise<void>;
}
