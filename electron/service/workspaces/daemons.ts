import type { Connection, DaemonOffer, Workspace } from '../../../shared/api/workspaces';
import { AppError, messageOf } from '../../../shared/errors';
import type { KnownJob } from '../../../shared/job';
import { realFolder } from '../../platform/files/folder';
import { projectName } from '../../platform/files/project';
import { daemonId, daemonUrl } from '../../links/address';
import { findListener, ownerOf, SELF, tcpTransport } from '../../links/tcp';
import { checkedToken } from '../../links/token';
import { giveUpOn } from '../../links/known-jobs';
import { DaemonLink } from '../../links/link';
import type { LinkHost } from '../../links/connection';
import type { Secrets } from '../desktop';
import type { Machines } from './machines';
import { describeOffer, Discovery, offerNotice } from './offers';
import type { WorkspaceStore } from './store';

const MAX_DAEMONS = 50;
const REMOVED = 'Its server was removed, so its result is not known';

interface Attached {
  id: string;
  url: string;
  link: DaemonLink;
}

interface DaemonsOptions {
  host: LinkHost;
  store: WorkspaceStore;
  secrets: Secrets;
  /** Their links are found here too. */
  machines: Pick<Machines, 'find'>;
  /** Where to look for an AIDE that the user has not named. */
  discoveryUrl: string | undefined;
  onChange: () => void;
}

/** The links to the AIDE and `serve` daemons that the user has accepted. */
export class Daemons {
  private readonly attached = new Map<string, Attached>();
  private readonly discovery: Discovery;

  constructor(private readonly options: DaemonsOptions) {
    const { store, discoveryUrl } = options;
    for (const url of store.daemons) this.attach(url);
    this.endJobs(({ daemon }) => daemon !== undefined && !this.find(daemon), REMOVED);
    const unattached = (): string | undefined =>
      discoveryUrl && !this.attached.has(daemonId(discoveryUrl)) ? discoveryUrl : undefined;
    this.discovery = new Discovery(unattached, () => this.announceOffers());
    void this.discovery.look();
  }

  describe(): (Workspace & Required<Pick<Workspace, 'daemon'>>)[] {
    return [...this.attached.values()].map(({ id, url, link }) => {
      const { kind, machine, workspace } = link.memory;
      const name = machine ? `${machine} (${id})` : id;
      return {
        path: workspace,
        project: projectName(workspace) || id,
        ...link.tasks,
        daemon: { id, name, url, kind, machine, ...connectionOf(link) },
      };
    });
  }

  /** What was discovered, and each stranger on the port of an accepted daemon. */
  offers(): DaemonOffer[] {
    const { found } = this.discovery;
    const discovered = found && !this.attached.has(daemonId(found.url)) ? [describeOffer(found)] : [];
    const strangers = [...this.attached.values()].flatMap(({ url, link: { failure } }) =>
      failure?.kind === 'stranger' ? [{ url, user: failure.owner }] : [],
    );
    return [...discovered, ...strangers].filter(
      (offer) => !this.options.store.ignored.includes(offerName(offer)),
    );
  }

  /** Returns the offer. Only this passes an acceptance on from one user's daemon to another's. */
  answerOffer(answer: DaemonOffer, accept: boolean): DaemonOffer {
    const { store, secrets, onChange } = this.options;
    const offer = this.offers().find((each) => offerName(each) === offerName(answer));
    if (!offer) throw new AppError('CONFLICT', 'that server is no longer there');
    if (accept) {
      this.store(offer.url, offer.user ?? SELF);
      // What belonged to the daemon that was there before does not go to this one.
      secrets.set(secretName(offer.url), null);
      store.remember(offer.url, null);
      this.attach(offer.url);
    } else store.save({ ignored: [...store.ignored, offerName(offer)] });
    onChange();
    return offer;
  }

  /** The daemon that runs a local folder's tasks. One that is known not to be running has given them up. */
  owner(folder: string): DaemonLink | undefined {
    return this.serving(folder).find(
      ({ failure }) => failure?.kind !== 'refused' && failure?.kind !== 'stranger',
    );
  }

  /** The same, after a fresh try of each candidate, which proves again that it is on this machine. */
  async currentOwner(folder: string): Promise<DaemonLink | undefined> {
    await Promise.all(this.serving(folder).map((link) => link.connect()));
    const owner = this.owner(folder);
    if (!owner || owner.connected) return owner;
    throw new AppError('UNAVAILABLE', `the server of ${folder} is out of reach: ${owner.failure?.message}`);
  }

  find(id: string | undefined): DaemonLink | undefined {
    return this.attached.get(id ?? '')?.link ?? this.options.machines.find(id);
  }

  get(id: string): DaemonLink {
    return this.find(id) ?? this.entry(id).link;
  }

  /** A new address is accepted for whoever listens there now, or for our own user if nobody does. */
  async add(typed: string, typedToken: string | undefined): Promise<Connection & { user?: string }> {
    const { secrets, onChange } = this.options;
    const url = daemonUrl(typed);
    const id = daemonId(url);
    const token = checkedToken(typedToken ?? '');
    const listener = this.attached.has(id) ? undefined : await findListener(url).catch(() => undefined);
    const isNew = this.attached.get(id)?.url !== url;
    if (isNew) this.store(url, listener ? ownerOf(listener) : SELF);
    if (isNew || (token && token !== secrets.get(secretName(url)))) {
      if (token) secrets.set(secretName(url), token);
      this.attach(url);
      onChange();
    }
    const connection = await this.reconnect(id);
    return { ...connection, user: listener && !listener.isOurs ? ownerOf(listener) : undefined };
  }

  remove(id: string): void {
    const { store, secrets, discoveryUrl, onChange } = this.options;
    const { url, link } = this.entry(id);
    const { [url]: user, ...owners } = store.owners;
    // It would otherwise be offered again at once.
    const ignored = url === discoveryUrl ? [...store.ignored, offerName({ url, user })] : store.ignored;
    store.save({ daemons: store.daemons.filter((each) => each !== url), owners, ignored });
    link.close();
    this.attached.delete(id);
    store.remember(url, null);
    secrets.set(secretName(url), null);
    this.endJobs(({ daemon }) => daemon === id, REMOVED);
    this.options.host.endSessions(id);
    void this.discovery.look();
    onChange();
  }

  async reconnect(id: string): Promise<Connection> {
    const link = this.get(id);
    await link.connect();
    return connectionOf(link);
  }

  async refresh(): Promise<void> {
    const links = [...this.attached.values()].map(({ link }) => link);
    const refreshing = links.map((link) => (link.connected ? link.refresh() : link.connect()));
    await Promise.all([...refreshing, this.discovery.look()]);
  }

  close(): void {
    this.discovery.stop();
    for (const { link } of this.attached.values()) link.close();
  }

  private store(url: string, owner: string): void {
    const { store } = this.options;
    const others = store.daemons.filter((each) => daemonId(each) !== daemonId(url));
    if (others.length >= MAX_DAEMONS) {
      throw new AppError('CONFLICT', `the app holds ${MAX_DAEMONS} servers already: remove one first`);
    }
    store.save({ daemons: [...others, url], owners: { ...store.owners, [url]: owner } });
  }

  /** An acceptance passes to nobody but our own user. */
  private accepts(url: string, owner: string): boolean {
    const { store } = this.options;
    if (store.owners[url] === undefined) store.save({ owners: { ...store.owners, [url]: owner } });
    return owner === SELF || owner === store.owners[url];
  }

  private attach(url: string): void {
    const { host, store, secrets, discoveryUrl, onChange } = this.options;
    const id = daemonId(url);
    this.attached.get(id)?.link.close();
    const token = secrets.get(secretName(url));
    const transport = tcpTransport({ url, token, accepts: (owner) => this.accepts(url, owner) });
    const link = new DaemonLink({ id, host, transport, memory: store.memory(url) });
    link.on('change', onChange).on('memory', () => store.remember(url, link.memory));
    link.on('unreachable', ({ kind }) => {
      if (kind === 'stranger') this.announceOffers();
      // A tunnel that is down refuses too, but a local AIDE that has gone has forgotten its jobs.
      const isGone =
        url === discoveryUrl && kind === 'refused' && link.memory.kind === 'aide' && localFolder(link);
      if (isGone) this.endJobs(({ daemon }) => daemon === id);
    });
    this.attached.set(id, { id, url, link });
    void link.connect();
  }

  private announceOffers(): void {
    const { host, onChange } = this.options;
    const notices = this.offers()
      .map(offerNotice)
      .filter(({ key }) => !host.inbox.hasSeen(key));
    try {
      if (notices.length > 0) host.submit(notices);
    } catch (error) {
      host.log.error(`a daemon's offer was not stored: ${messageOf(error)}`);
    }
    onChange();
  }

  private entry(id: string): Attached {
    const attached = this.attached.get(id);
    if (attached) return attached;
    throw new AppError('NOT_FOUND', `no server is attached at ${id}`);
  }

  private serving(folder: string): DaemonLink[] {
    return [...this.attached.values()].map(({ link }) => link).filter((link) => localFolder(link) === folder);
  }

  private endJobs(matches: (job: KnownJob) => boolean, cause?: string): void {
    const { host } = this.options;
    giveUpOn(host, host.inbox.activeJobs().filter(matches), cause);
  }
}

function offerName({ url, user = SELF }: DaemonOffer): string {
  return `${user} ${url}`;
}

function secretName(url: string): string {
  return `daemon:${url}`;
}

function localFolder({ memory }: DaemonLink): string | undefined {
  return memory.workspace && !memory.machine ? realFolder(memory.workspace) : undefined;
}

function connectionOf({ connected, failure }: DaemonLink): Connection {
  return { connected, problem: failure?.message, needsToken: failure?.kind === 'token' };
}
