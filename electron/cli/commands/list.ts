import { InvalidArgumentError, type Command } from 'commander';
import type { Filter } from '../../../shared/api/inbox';
import { LIMITS } from '../../../shared/limits';
import type { Notification } from '../../../shared/notification';
import { truncate } from '../../../shared/text';
import { callApp } from '../../transport/socket/client';
import { printable, printJson, printLine, printNote } from '../print';

/** So that no one reply holds up the app. */
const PAGE = 2_000;

type Options = Pick<Filter, 'unread' | 'waiting' | 'project' | 'search'> & { limit: number; json?: boolean };

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

function searchText(text: string): string {
  if (text.length > LIMITS.title) throw new InvalidArgumentError(`The limit is ${LIMITS.title} characters.`);
  return text;
}

async function fetchList(filter: Filter, limit: number): Promise<Notification[]> {
  // By id, since an arrival between two pages pushes a row into the next.
  const found = new Map<string, Notification>();
  for (let offset = 0; found.size < limit; offset += PAGE) {
    const page = await callApp('list', { ...filter, offset, limit: Math.min(PAGE, limit - found.size) });
    for (const notification of page) found.set(notification.id, notification);
    if (page.length < PAGE) break;
  }
  return [...found.values()];
}

function describe({ id, read, waiting, createdAt, severity, title, count, body }: Notification): string {
  const local = new Date(createdAt - new Date(createdAt).getTimezoneOffset() * 60_000);
  const time = local.toISOString().slice(5, 16).replace('T', ' ');
  const text = `${title}${count > 1 ? ` (×${count})` : ''}${body ? `  ${truncate(body, 100)}` : ''}`;
  return printable(
    `${id} ${read ? ' ' : '•'} ${time}  ${(waiting ? 'waiting' : severity).padEnd(7)}  ${text}`,
  );
}

export function register(program: Command): void {
  program
    .command('list')
    .description('list notifications, newest first')
    .option('--unread', 'only unread ones')
    .option('--waiting', 'only what waits on you')
    .option('--project <name>', 'only those of this project')
    .option('--search <text>', 'only those that hold each of these words, in any case', searchText)
    .option('--limit <n>', 'at most this many', wholeNumber, 50)
    .option('--json', 'print JSON')
    .action(async ({ json, limit, ...filter }: Options) => {
      const notifications = await fetchList(filter, limit);
      if (json) printJson(notifications);
      else if (notifications.length === 0) printNote('No notifications.');
      else printLine(notifications.map(describe).join('\n'));
    });
}
