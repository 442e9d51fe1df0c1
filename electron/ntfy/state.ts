import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { messageOf } from '../../shared/errors';
import type { Log } from '../../shared/log';
import { VersionedFile } from '../platform/files/versioned';

/** It holds no text: what is sent is worded from the notification as it then stands. */
const Queued = z.object({ id: z.string(), queuedAt: z.number(), waiting: z.boolean() });
export type Queued = z.infer<typeof Queued>;

/** What is on the phone, and is to be withdrawn once it is settled. */
const Published = z.object({
  id: z.string(),
  sequence: z.string(),
  waiting: z.boolean(),
  /** The edition of its buttons, if it has any. */
  buttons: z.string().optional(),
});
export type Published = z.infer<typeof Published>;

const Content = z.object({
  /** A tag on all that we publish, by which we know it when it comes back. */
  sender: z.string(),
  /** The time of the newest message taken in, in seconds by the server's clock. */
  position: z.object({ topic: z.string(), time: z.number() }).optional(),
  outbox: z.array(Queued),
  published: z.array(Published).default([]),
  /** Under `serve`: the journal's cursor when the outbox was last added to. */
  offeredThrough: z.number().optional(),
});
type Content = z.infer<typeof Content>;

/** What ntfy's links remember. When the disk refuses, they carry on from memory. */
export class NtfyState {
  current: Content;
  private readonly stored: VersionedFile<Content>;

  constructor(
    file: string,
    private readonly log: Log,
  ) {
    const empty = { sender: `aide-${randomBytes(4).toString('hex')}`, outbox: [], published: [] };
    this.stored = new VersionedFile<Content>(file, { version: 2, schema: Content, empty });
    this.current = this.stored.content;
    if (this.stored.problem) log.warn(this.stored.problem);
    else if (this.current === empty) this.update({});
  }

  update(change: Partial<Content>): void {
    this.current = { ...this.current, ...change };
    try {
      this.stored.save(this.current);
    } catch (error) {
      this.log.error(`ntfy's state was not saved: ${messageOf(error)}`);
    }
  }
}
