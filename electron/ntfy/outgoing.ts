import { createHash } from 'node:crypto';
import type { Notification, Severity } from '../../shared/notification';
import type { Settings } from '../../shared/settings';
import { truncate } from '../../shared/text';
import { wentWrong } from '../core/attention/rules';
import type { Publication } from './api';

// As JSON. ntfy turns a message of 4,096 bytes into an attachment, and may refuse a title past 1 KB.
const MAX_TITLE_BYTES = 1_000;
const MAX_MESSAGE_BYTES = 3_900;

/** At this priority a phone neither sounds nor vibrates. */
export const SILENT = { priority: 2 };

const EMOJI: Record<Severity, string> = {
  error: 'x',
  warn: 'warning',
  success: 'white_check_mark',
  info: 'information_source',
};

function fit(text: string, maxBytes: number): string {
  let fitted = truncate(text, maxBytes);
  for (;;) {
    const excess = Buffer.byteLength(JSON.stringify(fitted)) - maxBytes;
    if (excess <= 0) return fitted;
    // No character takes more than six bytes.
    fitted = truncate(fitted, fitted.length - Math.ceil(excess / 6));
  }
}

/** ntfy decodes RFC 2047 in a title, even in JSON, so one that looks encoded has to be encoded. */
function literalTitle(title: string): string {
  return title.includes('=?') ? `=?UTF-8?B?${Buffer.from(title).toString('base64')}?=` : title;
}

/** The same on a retry, and for a job whether its daemon or the app forwards it. */
function sequenceOf({ id, source, jobId }: Notification, sender: string): string {
  const name = source === 'task' && jobId ? jobId : `${sender}:${id}`;
  return createHash('sha256').update(name).digest('hex').slice(0, 32);
}

function bodyOf({ source, body, waiting }: Notification, settings: Settings): string | undefined {
  if (waiting && settings['ntfy.answers']) return body?.trim();
  // The body of a task's or a hook's notification is a line of its output.
  return settings['ntfy.includeBodies'] && source !== 'task' && source !== 'hook' ? body?.trim() : undefined;
}

/** For a message with no body, which ntfy would show as "triggered". */
function outcomeOf({ kind, severity, waiting }: Notification): string {
  if (waiting) return 'Waiting for you';
  if (severity === 'error') return 'Failed';
  if (kind === 'job.interrupted') return 'Interrupted';
  return kind === 'message' ? 'New message' : 'Finished';
}

export function toPublication(notification: Notification, settings: Settings, sender: string): Publication {
  const { severity, title, waiting } = notification;
  const fitted = fit(title, MAX_TITLE_BYTES);
  const words = bodyOf(notification, settings) || outcomeOf(notification);
  return {
    title: literalTitle(fitted),
    message: fit(fitted === title ? words : `${title}\n${words}`, MAX_MESSAGE_BYTES),
    sequence_id: sequenceOf(notification, sender),
    priority: waiting || wentWrong(notification) ? 4 : 3,
    tags: [EMOJI[severity], sender],
  };
}

/** It takes the place of a request on the phone, without a sound. */
export function toReceipt(notification: Notification, message: string, sender: string): Publication {
  return {
    title: literalTitle(fit(notification.title, MAX_TITLE_BYTES)),
    message: fit(message, MAX_MESSAGE_BYTES),
    sequence_id: sequenceOf(notification, sender),
    ...SILENT,
    tags: [sender],
  };
}

export function testPublication(sender: string): Publication {
  return {
    title: 'AIDE Notify test',
    message: 'Forwarding works.',
    priority: 3,
    tags: [EMOJI.success, sender],
  };
}
