import { sessionBus, type MessageBus } from 'dbus-native';

const TIMEOUT_MS = 2_000;
const BROKER = 'org.freedesktop.DBus';
const BROKER_PATH = '/org/freedesktop/DBus';

/** A connection to the Linux session bus, or to the bus at another address. */
export class Bus {
  readonly client: MessageBus;

  /** It throws if the session has no bus. */
  constructor(busAddress?: string) {
    this.client = sessionBus({ timeout: TIMEOUT_MS, ...(busAddress && { busAddress }) });
    // Pending calls are rejected as well, which is where a failure is dealt with.
    this.client.connection.on('error', () => {});
  }

  /** `method` is the interface and the member, joined by a dot. */
  async call(
    destination: string,
    path: string,
    method: string,
    signature = '',
    ...body: unknown[]
  ): Promise<unknown> {
    const dot = method.lastIndexOf('.');
    const target = { destination, path, interface: method.slice(0, dot), member: method.slice(dot + 1) };
    return await this.client.invoke({ ...target, ...(signature && { signature, body }) });
  }

  property(destination: string, path: string, owner: string, name: string): Promise<unknown> {
    return this.call(destination, path, 'org.freedesktop.DBus.Properties.Get', 'ss', owner, name);
  }

  async hasOwner(name: string): Promise<boolean> {
    return (await this.askBroker('NameHasOwner', name)) === true;
  }

  async pidOf(name: string): Promise<number> {
    return Number(await this.askBroker('GetConnectionUnixProcessID', name));
  }

  async ownerOf(name: string): Promise<string> {
    return String(await this.askBroker('GetNameOwner', name));
  }

  /** `match` has the keys of a match rule. */
  onSignal(match: { member: string } & Record<string, string>, listener: (body: unknown[]) => void): void {
    this.client.connection.on('message', ({ member, body = [] }) => {
      if (member === match.member) listener(body);
    });
    const rule = Object.entries({ type: 'signal', ...match }).map(([key, value]) => `${key}='${value}'`);
    this.client.addMatch(rule.join()).then(undefined, () => {});
  }

  /** From then on the connection gets a copy of each message that meets a rule, and can send nothing. */
  async becomeMonitor(rules: string[]): Promise<void> {
    await this.call(BROKER, BROKER_PATH, `${BROKER}.Monitoring.BecomeMonitor`, 'asu', rules, 0);
  }

  close(): void {
    this.client.close().catch(() => {});
  }

  private askBroker(member: string, name: string): Promise<unknown> {
    return this.call(BROKER, BROKER_PATH, `${BROKER}.${member}`, 's', name);
  }
}

/** Connects for as long as `use` takes. The result is undefined if there is no bus, or if a call fails. */
export async function withBus<Result>(
  use: (bus: Bus) => Promise<Result>,
  address?: string,
): Promise<Result | undefined> {
  let bus: Bus | undefined;
  try {
    return await use((bus = new Bus(address)));
  } catch {
    return undefined;
  } finally {
    bus?.close();
  }
}
