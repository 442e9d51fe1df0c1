import path from 'node:path';
import type { NtfyLink, NtfyLinkState, NtfyLinkStatus, NtfyStatus } from '../../../shared/api/ntfy';
import { AppError } from '../../../shared/errors';
import type { Notification } from '../../../shared/notification';
import type { SettingKey } from '../../../shared/settings';
import type { Access } from '../../ntfy/api';
import { Forwarder } from '../../ntfy/forwarder';
import type { Withdrawal } from '../../ntfy/incoming';
import { NtfyState } from '../../ntfy/state';
import { checkReadable, subscribe } from '../../ntfy/subscriber';
import { parseTopic, tokenForOneServer, type Topic } from '../../ntfy/topic';
import type { AppContext } from '../context';
import type { Secrets } from '../desktop';
import { PhoneAnswers } from './answers';

/** A token is kept for its server, so that a changed URL cannot take it elsewhere. */
const secretName = (topic: Topic): string => `ntfy:${topic.server.origin}`;

export class NtfyLinks {
  private readonly secrets: Secrets;
  private readonly state: NtfyState;
  private readonly forwarder: Forwarder;
  private readonly answers: PhoneAnswers;
  private readonly environmentToken: (topic: Topic) => string | undefined;
  private subscription: NtfyLinkState = { state: 'off' };
  private unsubscribe?: () => void;

  constructor(
    private readonly context: AppContext,
    token: string | undefined,
  ) {
    const { paths, log, settings, inbox } = context;
    this.environmentToken = tokenForOneServer(token, () => [
      settings.current['ntfy.publish'],
      settings.current['ntfy.subscribe'],
    ]);
    this.secrets = context.desktop.secrets;
    this.state = new NtfyState(path.join(paths.home, 'ntfy.json'), log);
    this.forwarder = new Forwarder({
      state: this.state,
      log,
      situation: () => context.situation(),
      access: () => this.access('publish'),
      lookUp: (id) => inbox.get(id),
      buttonsFor: (notification) => this.answers.buttonsFor(notification),
      onChange: () => this.changed(),
    });
    this.answers = new PhoneAnswers(context, this.forwarder, () => this.changed());
    context.events.on(
      'push',
      (push) => push.kind === 'changed' && push.topic === 'inbox' && this.forwarder.look(),
    );
    context.desktop.on('presence', () => this.forwarder.look());
    // After sleep the old stream looks open, and is dead.
    context.desktop.on('resume', () => this.connect());
  }

  connect(): void {
    this.resubscribe();
    this.answers.listen(this.access('answers'));
    this.forwarder.reconfigure();
  }

  applySettings(keys: SettingKey[]): void {
    if (keys.includes('ntfy.subscribe')) this.resubscribe();
    if (keys.includes('ntfy.answers')) this.answers.listen(this.access('answers'));
    if (keys.includes('ntfy.publish')) this.forwarder.reconfigure();
    else this.forwarder.look();
    if (keys.some((key) => key.startsWith('ntfy.'))) this.changed();
  }

  offer(notifications: Notification[]): void {
    this.forwarder.offer(notifications);
  }

  status(): NtfyStatus {
    return {
      subscribe: this.linkStatus('subscribe', this.subscription),
      publish: this.linkStatus('publish', this.forwarder.link),
      answers: this.linkStatus('answers', this.answers.link),
      queued: this.forwarder.queued,
    };
  }

  async test(link: NtfyLink): Promise<void> {
    const access = this.requireAccess(link);
    if (link === 'publish') return this.forwarder.test(access);
    await checkReadable(access);
    if (this.subscription.state === 'failing') this.resubscribe();
  }

  setToken(link: NtfyLink, token: string | null): void {
    this.secrets.set(secretName(this.requireAccess(link).topic), token);
    this.connect();
    this.changed();
  }

  stop(): void {
    this.unsubscribe?.();
    this.answers.stop();
    this.forwarder.stop();
  }

  private access(link: NtfyLink): Access | undefined {
    const url = this.context.settings.current[`ntfy.${link}`];
    if (!url) return undefined;
    const topic = parseTopic(url);
    return { topic, token: this.environmentToken(topic) ?? this.secrets.get(secretName(topic)) };
  }

  private requireAccess(link: NtfyLink): Access {
    const access = this.access(link);
    if (!access) throw new AppError('BAD_REQUEST', `ntfy.${link} names no topic yet`);
    return access;
  }

  private linkStatus(link: NtfyLink, state: NtfyLinkState): NtfyLinkStatus {
    const access = this.access(link);
    if (!access) return { state: 'off', token: 'none' };
    return {
      ...state,
      token: this.environmentToken(access.topic) ? 'environment' : access.token ? 'stored' : 'none',
    };
  }

  private resubscribe(): void {
    this.unsubscribe?.();
    const access = this.access('subscribe');
    this.unsubscribe =
      access &&
      subscribe({
        access,
        state: this.state,
        submit: (events) => this.context.submit(events),
        withdraw: (withdrawal) => this.withdraw(withdrawal),
        onState: (state) => {
          if (state.problem && state.problem !== this.subscription.problem)
            this.context.log.warn(`ntfy: ${state.problem}`);
          this.subscription = state;
          this.changed();
        },
      });
  }

  private withdraw({ project, tag, key, at }: Withdrawal): void {
    const { inbox } = this.context;
    const tagged = inbox.tagged(tag).filter((each) => each.project === project && each.createdAt <= at);
    const ids = [...tagged, inbox.byKey(key)].flatMap((each) => (each && !each.read ? [each.id] : []));
    if (ids.length > 0) this.context.markReadQuietly(ids);
  }

  private changed(): void {
    this.context.push({ kind: 'changed', topic: 'ntfy' });
  }
}
